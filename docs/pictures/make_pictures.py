#!/usr/bin/env python3
"""Makes the pictures beside this script. It needs Pillow, `worldbake` and `chromium` on the PATH,
and the samples `castaway` and `viewer3d` in build/."""

from __future__ import annotations

import importlib
import io
import os
import subprocess
import sys
import tempfile
from pathlib import Path

PICTURES = Path(__file__).resolve().parent
PROJECT = PICTURES.parents[1]
sys.path.append(str(PROJECT / "tests" / "cli" / "report"))

from atoll import write_atoll  # noqa: E402
from chromium import Chromium  # noqa: E402


def save(name: str, picture: bytes) -> None:
    """A PNG gets a palette, which makes it a third of the size."""
    pillow = importlib.import_module("PIL.Image")  # Checking this script does not need it.
    image = pillow.open(io.BytesIO(picture)).convert("RGB")
    if name.endswith(".png"):
        image = image.quantize(256, pillow.Quantize.FASTOCTREE)
    image.save(PICTURES / name, optimize=True, quality=90, subsampling=0)


def picture_of_report(scratch: Path) -> bytes:
    baked, page = scratch / "baked", scratch / "report.html"
    world = write_atoll(scratch / "atoll")
    subprocess.run(["worldbake", "bake", str(world), "-o", str(baked)], check=True)
    subprocess.run(["worldbake", "report", str(baked), "-o", str(page)], check=True)
    browser = Chromium(1280, 720)
    try:
        browser.open(page)
        x, y = browser.centre_of("#map")
        browser.mouse("Moved", x - 5, y - 150)
        return browser.screenshot()
    finally:
        browser.close()


def picture_of_sample(scratch: Path, name: str, script: str, driver: str) -> bytes:
    (scratch / name).mkdir()
    built = PROJECT / "build" / "samples" / name
    (scratch / name / "baked").symlink_to(built / "baked")
    subprocess.run(
        [built / name, "--script"], cwd=scratch / name, check=True, text=True,
        input=script + "shot shot.bmp\n", stdout=subprocess.DEVNULL,
        env={**os.environ, "SDL_VIDEODRIVER": driver, "SDL_RENDER_DRIVER": "software"})
    return (scratch / name / "shot.bmp").read_bytes()


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        save("report.png", picture_of_report(Path(scratch)))
        save("game.png", picture_of_sample(
            Path(scratch), "castaway", "Up 250\nDown 250\nRight 20\nE\nLeft 24\n", "dummy"))
        save("island.jpg", picture_of_sample(Path(scratch), "viewer3d", "X 45\n", "offscreen"))


if __name__ == "__main__":
    main()
