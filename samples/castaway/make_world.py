"""make_world.py OUTPUT EDITED: writes the land, the scenery and the art, and a root file that
includes them and the YAML in the folder EDITED."""

import json
import os
import random
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import hypot, sin
from pathlib import Path

from indexed_png import write_png
from sprites import write_sprites

CELL = 256  # In the world's units, like the rest.
TEXEL = 4
STEP = 32  # Between the points at which a height is worked out.
SIDE = CELL // TEXEL
ROAD = 100  # The height that is coloured as a road.


@dataclass
class Band:
    top: int  # It takes the heights below this.
    colors: str
    scenery: str = ""
    density: float = 0


@dataclass
class Land:
    level: str
    columns: range  # Of cells.
    rows: range
    height: Callable[[float, float], float]
    road_length: int  # North from the origin.
    bands: list[Band]


def waves(x: float, y: float) -> float:
    return (sin(x + 1.7 * sin(0.8 * y)) + sin(1.1 * y + 1.3 * sin(0.7 * x + 2))) / 2


def island_height(x: float, y: float) -> float:
    inland = 1 - hypot(x, y + 3400) / 3500
    hills = 19 * waves(x / 610, y / 610) + 11 * waves(y / 190, x / 190)
    beach = min(1, hypot(x, y) / 700)  # Flat where the game starts.
    return 15 + min(230 * inland, 13 + 34 * inland) + hills * beach + 3.5 * waves(x / 83, y / 83)


def cave_height(x: float, y: float) -> float:
    return 46 - 30 * hypot(x / 420, (y + 330) / 560) + 5 * waves(x / 47, y / 47)


UNDERGROUND = [
    Band(3, "00000000"), Band(9, "2a2438c0 2e2840c0"), Band(15, "463c58f0 3e3550f0"),
    Band(18, "2c2632"), Band(32, "564a52 52464e", "crystal", 0.5),
    Band(ROAD, "66585a 625456", "rock", 0.2), Band(ROAD + 4, "7c6c64 786860"),
]
LANDS = [
    Land("island", range(-16, 16), range(-29, 3), island_height, 3030, [
        Band(5, "00000000"), Band(10, "48a8d060"), Band(15, "68d0dca0"), Band(16, "f0fcffd8"),
        Band(18, "d8c088"), Band(25, "f0dca0 ecd698", "palm", 0.45),
        Band(31, "88c45c 82be58", "flowers", 0.7), Band(38, "74b654 70b050", "oak", 0.5),
        Band(48, "62a84e 5ca24a", "oak", 0.9), Band(58, "4c8c50 48864c", "pine", 0.8),
        Band(66, "909484 8a8e7e", "rock", 0.5), Band(ROAD, "f0f4f8 e4ecf4", "pine", 0.3),
        Band(ROAD + 4, "d0b078 c8a870")]),
    Land("cave", range(-3, 3), range(-5, 2), cave_height, 600, UNDERGROUND),
    Land("tunnel", range(-1, 1), range(-2, 1),
         lambda x, y: 26 - max(abs(x), abs(y + 90) - 70) / 5, 180, UNDERGROUND),
]


def blend(first: list[float], second: list[float]) -> Iterator[list[float]]:
    """The lines of texels from one line of heights up to the next."""
    for part in (index * TEXEL / STEP for index in range(STEP // TEXEL)):
        yield [a + (b - a) * part for a, b in zip(first, second)]


def paint(land: Land, dice: random.Random) -> list[bytes]:
    """The height of each texel, roughened, with the road laid over it."""
    left, right = land.columns.start * CELL, land.columns.stop * CELL
    top = land.rows.start * CELL
    lines = []
    for y in range(top, land.rows.stop * CELL + 1, STEP):
        points = [max(0, land.height(x, y)) for x in range(left, right + 1, STEP)]
        lines.append([height for run in zip(*blend(points, points[1:])) for height in run])
    noise = [dice.random() * 0.8 for _ in range(2 * len(lines[0]))]
    rows: list[bytes] = []
    for line in (line for pair in zip(lines, lines[1:]) for line in blend(*pair)):
        shifted = noise[dice.randrange(len(line)):]
        row = bytearray([int(height + rough) for height, rough in zip(line, shifted)])
        y = top + len(rows) * TEXEL
        if -land.road_length < y < -30:
            start = round(-left / TEXEL - 5 + 2 * sin(y / 70) + dice.random())
            row[start:start + 9] = dice.choices(range(ROAD, ROAD + 4), k=9)
        rows.append(bytes(row))
    return rows


def write_land(folder: Path, land: Land) -> None:
    dice = random.Random(land.level)
    texels = paint(land, dice)
    bands = [next(band for band in land.bands if height < band.top) for height in range(ROAD + 4)]
    palette = [(band.colors.split() * 2)[height % 2] for height, band in enumerate(bands)]
    # A height becomes the digit 1 if its colour is opaque, and otherwise 0.
    is_land = bytes(b"01"[len(color) == 6] for color in palette).ljust(256)
    lines = [f"level: {land.level}", "objects:"]
    for down, j in enumerate(land.rows):
        for across, i in enumerate(land.columns):
            rows = [row[across * SIDE:(across + 1) * SIDE]
                    for row in texels[down * SIDE:(down + 1) * SIDE]]
            if max(b"".join(rows)) < land.bands[0].top:
                continue
            picture = f"{land.level}/{i}_{j}.png"
            write_png(folder / picture, rows, palette)
            masks = [int(row.translate(is_land)[::-1], 2) for row in rows]
            lines.append(f"- {{type: Ground, position: [{i * CELL}, {j * CELL}], "
                         f"fields: {{picture: {picture}, land: {masks}}}}}")
            for u, v in ((u + dice.randrange(11), v + dice.randrange(11))
                         for u in range(0, SIDE, 16) for v in range(0, SIDE, 16)):
                x, y, band = i * CELL + u * TEXEL, j * CELL + v * TEXEL, bands[rows[v][u]]
                if dice.random() < band.density and abs(x) > 90:
                    lines.append(f"- {{type: Thing, position: [{x}, {y}], "
                                 f"fields: {{sprite: {band.scenery}}}}}")
    (folder / f"{land.level}.yaml").write_text("\n".join(lines) + "\n")


def main(folder: Path, edited: Path) -> None:
    for land in LANDS:
        write_land(folder / "land", land)
    root = {
        "world": "castaway",
        "settings": {"up": "z", "budget": "640KiB", "gpu_budget": "512KiB", "upload_size": "64KiB",
                     "max_spawned": 0, "max_moved": 16, "max_travellers": 4,
                     "state_size": "4KiB"},
        "resource_rules": [{"files": "**", "kind": "texture", "memory": "gpu"}],
        "include": ["land/*.yaml", os.path.relpath(edited, folder) + "/*.yaml"],
        "resources": {name: {"kind": "texture", "file": f"sprites/{name}.png", "resident": True}
                      for name in write_sprites(folder / "sprites")},
    }
    (folder / "world.yaml").write_text(json.dumps(root, indent=2) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
