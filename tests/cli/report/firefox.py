"""Drives headless Firefox with WebDriver BiDi. It needs the package python3-websocket."""

from __future__ import annotations

import base64
import json
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

import websocket
from browser import PATIENCE_SECONDS, Browser

# Firefox turns off most of its own traffic when it is driven. These leave it none.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.update.disabledForTesting": True,
    "app.normandy.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "dom.push.connection.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "toolkit.telemetry.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.newtab.preload": False,
}
KEYS = {"Tab": "\ue004", "Enter": "\ue006", "Escape": "\ue00c", "ArrowLeft": "\ue012",
        "ArrowUp": "\ue013", "ArrowRight": "\ue014", "ArrowDown": "\ue015"}
BUTTON_ACTIONS = {"Moved": [], "Pressed": [{"type": "pointerDown", "button": 0}],
                  "Released": [{"type": "pointerUp", "button": 0}]}


class Firefox(Browser):
    def __init__(self, width: int, height: int) -> None:
        super().__init__()
        self._count = 0
        self._profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        profile = Path(self._profile.name)
        (profile / "user.js").write_text("".join(
            f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items()))
        self._process = subprocess.Popen(
            ["firefox-esr", "--headless", "--no-remote", "--profile", profile,
             "--remote-debugging-port", "0", "about:blank"],
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            self._socket = websocket.create_connection(
                self._await_address(profile), PATIENCE_SECONDS, suppress_origin=True,
                http_no_proxy=["127.0.0.1"])
            self._call("session.new", capabilities={})
            self._tab = self._call("browsingContext.create", type="tab")["context"]
            self._call("session.subscribe", contexts=[self._tab],
                       events=["log.entryAdded", "network.beforeRequestSent"])
            self.resize(width, height)
        except BaseException:
            self._process.terminate()
            raise

    def _await_address(self, profile: Path) -> str:
        """Firefox chooses a free port, and writes it into the profile."""
        note = profile / "WebDriverBiDiServer.json"
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not note.exists() or not note.read_text().endswith("}"):
            if self._process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError("Firefox does not start")
            time.sleep(0.1)
        return f"ws://127.0.0.1:{json.loads(note.read_text())['ws_port']}/session"

    def close(self) -> None:
        self._socket.close()
        self._process.terminate()
        self._process.wait()
        self._profile.cleanup()

    def _call(self, method: str, **params: Any) -> Any:
        self._count += 1
        self._socket.send(json.dumps({"id": self._count, "method": method, "params": params}))
        while (answer := json.loads(self._socket.recv())).get("id") != self._count:
            details = answer["params"]
            if answer["method"] == "network.beforeRequestSent":
                self._note_request(details["request"]["url"])
            elif details["level"] == "error":
                self.problems.append(details["text"])
        if "error" in answer:
            raise RuntimeError(f"{method}: {answer['message']}")
        return answer["result"]

    def resize(self, width: int, height: int) -> None:
        self._call("browsingContext.setViewport", context=self._tab,
                   viewport={"width": width, "height": height})

    def run(self, script: str) -> Any:
        as_json = f"Promise.resolve({script}).then(value => JSON.stringify(value ?? null))"
        answer = self._call("script.evaluate", expression=as_json, awaitPromise=True,
                            target={"context": self._tab})
        if answer["type"] == "exception":
            raise RuntimeError(answer["exceptionDetails"]["text"])
        return json.loads(answer["result"]["value"])

    def screenshot(self) -> bytes:
        picture = self._call("browsingContext.captureScreenshot", context=self._tab)
        return base64.b64decode(picture["data"])

    def _navigate(self, url: str) -> None:
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def _act(self, device: str, *actions: dict[str, Any]) -> None:
        self._call("input.performActions", context=self._tab,
                   actions=[{"type": device, "id": device, "actions": actions}])

    def _mouse(self, kind: str, x: float, y: float) -> None:
        self._act("pointer", {"type": "pointerMove", "x": round(x), "y": round(y)},
                  *BUTTON_ACTIONS[kind])

    def _wheel(self, x: float, y: float, pixels: int) -> None:
        self._act("wheel",
                  {"type": "scroll", "x": round(x), "y": round(y), "deltaX": 0, "deltaY": pixels})

    def _press(self, key: str) -> None:
        self._act("key", *({"type": kind, "value": KEYS.get(key, key)}
                           for kind in ("keyDown", "keyUp")))
