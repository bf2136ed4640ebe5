"""What a reader can do with a page, whichever headless browser shows it. For local files only."""

from __future__ import annotations

import json
import time
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

PATIENCE_SECONDS = 60
# The sizes are showing; or the map has been drawn with its heat, the panel filled and the address
# brought up to date.
SETTLED = """new Promise(done => requestAnimationFrame(() => setTimeout(done))).then(() =>
  document.querySelector('#sizes:not([hidden]) p') !== null ||
  document.querySelector('#map[aria-busy=false]') !== null &&
  document.querySelector('[aria-busy=true]') === null)"""


class Browser(ABC):
    """One tab. `problems` lists what its pages threw, logged as an error or asked a network for."""

    def __init__(self) -> None:
        self.problems: list[str] = []

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def resize(self, width: int, height: int) -> None: ...

    @abstractmethod
    def run(self, script: str) -> Any:
        """The value of an expression, or of the promise that it gives."""

    @abstractmethod
    def screenshot(self) -> bytes: ...

    @abstractmethod
    def _navigate(self, url: str) -> None: ...

    @abstractmethod
    def _mouse(self, kind: str, x: float, y: float) -> None: ...

    @abstractmethod
    def _wheel(self, x: float, y: float, pixels: int) -> None: ...

    @abstractmethod
    def _press(self, key: str) -> None: ...

    def _note_request(self, url: str) -> None:
        if not url.startswith(("file:", "data:", "about:")):
            self.problems.append(url)

    def wait_for(self, script: str) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self.run(script):
            if self.problems or time.monotonic() > deadline:
                raise RuntimeError(f"never true: {script} {self.problems}")
            time.sleep(0.02)

    def settle(self) -> None:
        self.wait_for(SETTLED)

    def open(self, page: Path, address: str = "") -> None:
        self._navigate("about:blank")
        self._navigate(page.resolve().as_uri() + address)
        self.settle()

    def back(self) -> None:
        self.run("new Promise(done => { addEventListener('hashchange', () => done(true));"
                 "history.back(); })")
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

    def mouse(self, kind: str, x: float, y: float) -> None:
        """`kind` is Moved, Pressed or Released."""
        self._mouse(kind, x, y)
        self.settle()

    def wheel(self, x: float, y: float, pixels: int) -> None:
        self._wheel(x, y, pixels)
        self.settle()

    def click_at(self, x: float, y: float) -> None:
        self._mouse("Pressed", x, y)
        self.mouse("Released", x, y)

    def click(self, selector: str) -> None:
        self.click_at(*self.centre_of(selector))

    def press(self, *keys: str) -> None:
        """A key is a character, or a name such as ArrowDown."""
        for key in keys:
            self._press(key)
        self.settle()

    def type(self, selector: str, text: str) -> None:
        self.click(selector)
        self.run("document.activeElement.select()")
        self.press(*text)
