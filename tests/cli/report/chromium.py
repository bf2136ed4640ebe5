"""Drives headless Chromium through its DevTools pipe."""

from __future__ import annotations

import base64
import json
import os
import select
import shutil
import subprocess
import tempfile
from typing import Any

from browser import PATIENCE_SECONDS, Browser

FLAGS = [
    "--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-quic", "--no-first-run",
    "--disable-background-networking", "--disable-component-update", "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND", "--hide-scrollbars", "--disable-lcd-text",
]
KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39,
             "ArrowDown": 40}


class Chromium(Browser):
    def __init__(self, width: int, height: int) -> None:
        super().__init__()
        program = os.environ.get("CHROMIUM") or shutil.which("chromium")
        if program is None:
            raise RuntimeError("there is no chromium on the PATH; install it, or set CHROMIUM")
        self._is_held = False
        self._profile = tempfile.mkdtemp()
        self._received = b""
        self._count = 0
        self._session: dict[str, str] = {}
        flags = [*FLAGS, f"--user-data-dir={self._profile}"]
        flags += ["--no-sandbox"] if os.geteuid() == 0 else []
        # Chromium reads commands from descriptor 3 and answers on 4.
        self._process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", program, *flags],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        tab = self._call("Target.createTarget", url="about:blank")
        self._session = self._call("Target.attachToTarget", flatten=True, **tab)
        for domain in ("Runtime", "Log", "Network"):
            self._call(f"{domain}.enable")
        self._call("Emulation.setFocusEmulationEnabled", enabled=True)
        self.resize(width, height)

    def resize(self, width: int, height: int) -> None:
        self._call("Emulation.setDeviceMetricsOverride",
                   width=width, height=height, deviceScaleFactor=1, mobile=False)

    def close(self) -> None:
        self._process.terminate()
        self._process.communicate()
        shutil.rmtree(self._profile, ignore_errors=True)

    def _call(self, method: str, **params: Any) -> Any:
        assert self._process.stdin is not None
        self._count += 1
        message = {"id": self._count, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        while (answer := self._read()).get("id") != self._count:
            self._note(answer.get("method"), answer.get("params"))
        if "error" in answer:
            raise RuntimeError(f"{method}: {answer['error']}")
        return answer["result"]

    def _read(self) -> Any:
        assert self._process.stdout is not None
        while b"\0" not in self._received:
            is_ready = select.select([self._process.stdout], [], [], PATIENCE_SECONDS)[0]
            more = self._process.stdout.read(1 << 20) if is_ready else b""
            if not more:
                raise RuntimeError("Chromium does not answer")
            self._received += more
        message, _, self._received = self._received.partition(b"\0")
        return json.loads(message)

    def _note(self, event: str | None, details: Any) -> None:
        if (event == "Runtime.exceptionThrown"
                or event == "Log.entryAdded" and details["entry"]["level"] == "error"):
            self.problems.append(json.dumps(details)[:600])
        elif event == "Network.requestWillBeSent":
            self._note_request(details["request"]["url"])

    def run(self, script: str) -> Any:
        answer = self._call("Runtime.evaluate", expression=script, awaitPromise=True,
                            returnByValue=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(answer["result"].get("description"))
        return answer["result"].get("value")

    def _navigate(self, url: str) -> None:
        self._call("Page.navigate", url=url)

    def _mouse(self, kind: str, x: float, y: float) -> None:
        self._is_held = kind == "Pressed" or kind == "Moved" and self._is_held
        button = "none" if kind == "Moved" and not self._is_held else "left"
        self._call("Input.dispatchMouseEvent", type=f"mouse{kind}", x=x, y=y, button=button,
                   clickCount=int(kind != "Moved"))

    def _wheel(self, x: float, y: float, pixels: int) -> None:
        self._call("Input.dispatchMouseEvent", type="mouseWheel", x=x, y=y, deltaX=0, deltaY=pixels)

    def _press(self, key: str) -> None:
        text = "\r" if key == "Enter" else "" if key in KEY_CODES else key
        for kind in ("keyDown", "keyUp"):
            self._call("Input.dispatchKeyEvent", type=kind, key=key, text=text,
                       windowsVirtualKeyCode=KEY_CODES.get(key, 0))

    def screenshot(self) -> bytes:
        return base64.b64decode(self._call("Page.captureScreenshot")["data"])
