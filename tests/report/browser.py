"""Drives headless Chromium through its DevTools pipe, for local files only."""

from __future__ import annotations

import base64
import json
import os
import select
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

PATIENCE_SECONDS = 60
FLAGS = [
    "--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-quic", "--no-first-run",
    "--disable-background-networking", "--disable-component-update", "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND", "--hide-scrollbars", "--disable-lcd-text",
]
# The map has been drawn, with its heat, and the panel filled; or the sizes are showing.
SETTLED = """new Promise(done => requestAnimationFrame(() => setTimeout(done))).then(() =>
  document.querySelector('#sizes:not([hidden]) p') !== null ||
  document.querySelector('#map[aria-busy=false]') !== null &&
  document.querySelector('#panel[aria-busy=false]') !== null)"""


class Browser:
    """One tab. `problems` lists what its pages threw, logged as an error or asked a network for."""

    def __init__(self, width: int = 1280, height: int = 800) -> None:
        program = os.environ.get("CHROMIUM") or shutil.which("chromium")
        if program is None:
            raise RuntimeError("there is no chromium on the PATH; install it, or set CHROMIUM")
        self.problems: list[str] = []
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
        tab = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", flatten=True, **tab)
        for domain in ("Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")
        self.call("Emulation.setDeviceMetricsOverride",
                  width=width, height=height, deviceScaleFactor=1, mobile=False)

    def close(self) -> None:
        self._process.terminate()
        self._process.communicate()
        shutil.rmtree(self._profile, ignore_errors=True)

    def call(self, method: str, **params: Any) -> Any:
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
            if not details["request"]["url"].startswith(("file:", "data:")):
                self.problems.append(details["request"]["url"])

    def run(self, script: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=script, awaitPromise=True,
                           returnByValue=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(answer["result"].get("description"))
        return answer["result"].get("value")

    def wait_for(self, script: str) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self.run(script):
            if self.problems or time.monotonic() > deadline:
                raise RuntimeError(f"never true: {script} {self.problems}")
            time.sleep(0.02)

    def settle(self) -> None:
        self.wait_for(SETTLED)

    def open(self, page: Path, address: str = "") -> None:
        self.call("Page.navigate", url="about:blank")
        self.call("Page.navigate", url=page.resolve().as_uri() + address)
        self.settle()

    def text(self, selector: str) -> str:
        """What a reader sees in an element: nothing, if it is hidden."""
        return str(self.run(f"(element => element.checkVisibility() ? element.innerText : '')"
                            f"(document.querySelector({json.dumps(selector)}))"))

    def centre_of(self, selector: str) -> tuple[float, float]:
        x, y = self.run("(element => { element.scrollIntoView({block: 'nearest'});"
                        "const box = element.getClientRects()[0];"
                        "return [box.x + box.width / 2, box.y + box.height / 2]; })"
                        f"(document.querySelector({json.dumps(selector)}))")
        return x, y

    def mouse(self, kind: str, x: float, y: float, **more: Any) -> None:
        self.call("Input.dispatchMouseEvent", type=f"mouse{kind}", x=x, y=y, **more)
        self.settle()

    def click(self, selector: str) -> None:
        for kind in ("Pressed", "Released"):
            self.mouse(kind, *self.centre_of(selector), button="left", clickCount=1)

    def type(self, selector: str, text: str) -> None:
        self.click(selector)
        self.run("document.activeElement.select()")
        self.call("Input.insertText", text=text)
        self.settle()

    def screenshot(self) -> bytes:
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])
