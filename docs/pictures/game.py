"""game.py BUILD OUTPUT.png: plays the sample `castaway` of a build, and saves what it shows."""

import os
import runpy
import struct
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SCRIPT = "Up 250\nDown 250\nRight 20\nE\nLeft 24\n"


def play(folder: Path) -> list[list[bytes]]:
    """The screen at the script's end, as rows of red, green and blue bytes."""
    with tempfile.NamedTemporaryFile(suffix=".bmp") as shot:
        subprocess.run(
            [folder / "castaway", "--script"], input=f"{SCRIPT}shot {shot.name}\n", text=True,
            cwd=folder, stdout=subprocess.DEVNULL, check=True,
            env={**os.environ, "SDL_VIDEODRIVER": "dummy", "SDL_RENDER_DRIVER": "software"})
        data = shot.read()
    start, _, width, height = struct.unpack_from("<4i", data, 10)
    pixels = [data[at:at + 3][::-1] for at in range(start, start + width * height * 3, 3)]
    return [pixels[y * width:(y + 1) * width] for y in reversed(range(height))]


def main(build: Path, output: Path) -> None:
    rows = play(build.resolve() / "samples" / "castaway")
    counts = Counter(pixel for row in rows for pixel in row)
    palette = [color for color, _ in counts.most_common(256)]
    nearest = {color: min(range(len(palette)),
                          key=lambda index: sum(abs(a - b) for a, b in zip(color, palette[index])))
               for color in counts}
    write_png = runpy.run_path(str(ROOT / "samples/sdl_common/indexed_png.py"))["write_png"]
    write_png(output, [bytes(nearest[pixel] for pixel in row) for row in rows],
              [color.hex() for color in palette])


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
