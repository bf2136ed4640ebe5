#!/usr/bin/env python3
"""Makes report.png, beside this script. It needs Pillow, and `worldbake` and `chromium` on the
PATH."""

from __future__ import annotations

import importlib
import io
import subprocess
import sys
import tempfile
from pathlib import Path

PICTURES = Path(__file__).resolve().parent
PROJECT = PICTURES.parents[1]
sys.path.append(str(PROJECT / "tests" / "report"))

from atoll import write_atoll  # noqa: E402
from browser import Browser  # noqa: E402


def save(name: str, picture: bytes) -> None:
    """With a palette, which makes it a third of the size."""
    pillow = importlib.import_module("PIL.Image")  # Checking this script does not need it.
    image = pillow.open(io.BytesIO(picture)).convert("RGB")
    image.quantize(256, pillow.Quantize.FASTOCTREE).save(PICTURES / name, optimize=True)


def picture_of_report(scratch: Path) -> bytes:
    baked, page = scratch / "baked", scratch / "report.html"
    world = write_atoll(scratch / "atoll")
    subprocess.run(["worldbake", "bake", str(world), "-o", str(baked)], check=True)
    subprocess.run(["worldbake", "report", str(baked), "-o", str(page)], check=True)
    browser = Browser(1280, 720)
    try:
        browser.open(page)
        x, y = browser.centre_of("#map")
        browser.mouse("Moved", x - 5, y - 150)
        return browser.screenshot()
    finally:
        browser.close()


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        save("report.png", picture_of_report(Path(scratch)))


if __name__ == "__main__":
    main()
