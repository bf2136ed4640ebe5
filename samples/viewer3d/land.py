"""The island's heights, its colours, and where things grow on it."""

import random
import struct
from math import exp, hypot
from pathlib import Path

from indexed_png import write_png

SIDE = 1025  # Samples, which are STEP apart.
STEP = 4
LOWEST, HIGHEST = -40, 600
SUN_SLOPE = 0.55  # The sun stands in the west, which is toward -x.

# Each is x, z, a radius, and a height. Those below zero make a bay.
HILLS = [(2150, 1500, 560, 430), (1500, 1750, 380, 170), (2750, 2300, 420, 130),
         (3150, 1500, 230, 120), (1290, 3030, 190, 75), (1850, 2700, 240, -90),
         (2000, 3100, 260, -75), (2000, 3500, 260, -50)]
VILLAGES = [(1560, 2780, 120, 12), (2500, 3050, 130, 14), (1050, 1900, 110, 22),
            (2900, 2650, 100, 40)]

Grid = list[list[float]]
Color = tuple[float, ...]


def noise(cells: int, seed: int) -> Grid:
    """Smooth bumps from -1 to 1, of which there are `cells` along each side."""
    dice = random.Random(seed)
    places = [divmod(index * cells / (SIDE - 1), 1) for index in range(SIDE)]
    eased = [(int(cell), part * part * (3 - 2 * part)) for cell, part in places]
    knots = ([dice.uniform(-1, 1) for _ in range(cells + 2)] for _ in range(cells + 2))
    lines = [[row[at] + (row[at + 1] - row[at]) * part for at, part in eased] for row in knots]
    return [[a + (b - a) * part for a, b in zip(lines[at], lines[at + 1])] for at, part in eased]


def fractal(cells: int, octaves: int, seed: int, is_ridged: bool = False) -> Grid:
    total = [[0.0] * SIDE] * SIDE
    for octave in range(octaves):
        weight = 0.5 ** octave
        total = [[a + weight * (0.5 - 2 * abs(b) if is_ridged else b) for a, b in zip(*rows)]
                 for rows in zip(total, noise(cells << octave, seed + octave))]
    return total


def ramp(value: float, low: float, high: float) -> float:
    return 0 if value <= low else 1 if value >= high else (value - low) / (high - low)


def make_heights() -> Grid:
    places = [STEP * index for index in range(SIDE)]
    bells = [[exp(-((x - hill[0]) / hill[2]) ** 2) for x in places] for hill in HILLS]
    heights = []
    for z, rolls, ridges in zip(places, fractal(7, 5, 10), fractal(11, 5, 20, is_ridged=True)):
        raised = [0.0] * SIDE
        for (_, middle, radius, top), bell in zip(HILLS, bells):
            weight = top * exp(-((z - middle) / radius) ** 2)
            raised = [height + weight * part for height, part in zip(raised, bell)]
        row = []
        for x, roll, ridge, hill in zip(places, rolls, ridges, raised):
            out = hypot(x - 2048, z - 2048) / 2048
            plain = 42 + 26 * roll - 130 * ramp(out + 0.13 * roll, 0.62, 1)
            height = plain + hill * (1 + 0.2 * ridge * ramp(hill, 50, 250))
            row.append(max(LOWEST, height - 200 * ramp(out, 0.93, 1)))
        heights.append(row)
    return heights


def clear_villages(heights: Grid, woods: Grid) -> None:
    for x, z, radius, level in VILLAGES:
        for row in range((z - 2 * radius) // STEP, (z + 2 * radius) // STEP):
            for column in range((x - 2 * radius) // STEP, (x + 2 * radius) // STEP):
                out = hypot(column * STEP - x, row * STEP - z) / radius
                near = 1 - ramp(out, 0.6, 1.9)
                heights[row][column] += (level - heights[row][column]) * near ** 2 * (3 - 2 * near)
                woods[row][column] *= ramp(out, 1, 1.9)


def mix(one: Color, other: Color, share: float) -> Color:
    return one if share == 0 else tuple(a + (b - a) * share for a, b in zip(one, other))


def color_of(height: float, slope: float, wood: float, speck: float) -> Color:
    if height < 2:
        return mix((18, 62, 104), (226, 210, 164), ramp(height, -22, 0) ** 2)
    green = mix(mix((112, 158, 66), (156, 172, 78), ramp(speck, -0.6, 1)), (62, 104, 54), wood)
    land = mix((226, 210, 164), green, ramp(height, 2, 5))
    bare = max(ramp(slope, 0.55, 0.85), ramp(height + 40 * speck, 250, 340))
    snow = ramp(height + 30 * speck - 50 * slope, 345, 365)
    return mix(mix(land, (128 + 14 * speck, 122 + 12 * speck, 118 + 10 * speck), bare),
               (246, 248, 252), snow)


def write_maps(folder: Path, heights: Grid, woods: Grid) -> None:
    """The colours have the hills' shadows in them, since the viewer casts none."""
    colors, meadows = bytearray(), []
    for row, below, wooded, specks in zip(heights, heights[1:], woods, fractal(40, 3, 40)):
        shadow, meadow = float(LOWEST), bytearray()
        for height, east, south, wood, speck in zip(row, row[1:], below, wooded, specks):
            slope = hypot(east - height, south - height) / STEP
            shadow = max(shadow - STEP * SUN_SLOPE, height)
            light = 1 - 0.22 * ramp(shadow - height, 0, 12)
            red, green, blue = color_of(height, slope, wood, speck)
            colors.extend((int(blue * light ** 0.5), int(green * light), int(red * light)))
            meadow.append(int(255 - 170 * wood) if 5 < height < 240 and slope < 0.55 else 0)
        meadows.append(bytes(meadow))
    header = struct.pack("<2xB9xHHBB", 2, SIDE - 1, SIDE - 1, 24, 0x20)
    (folder / "colors.tga").write_bytes(header + colors)
    greys = [f"{shade:02x}" * 3 for shade in range(256)]
    write_png(folder / "meadows.png", meadows, greys)
    write_png(folder / "woods.png", [bytes(int(255 * each) for each in row) for row in woods],
              greys)


def write_land(folder: Path) -> None:
    heights = make_heights()
    woods = [[0.012 + 0.988 * ramp(each, -0.1, 0.2) for each in row] for row in fractal(10, 3, 30)]
    clear_villages(heights, woods)
    write_maps(folder, heights, woods)
    samples = [round(65535 * ramp(height, LOWEST, HIGHEST)) for row in heights for height in row]
    (folder / "heights.r16").write_bytes(struct.pack(f"<{len(samples)}H", *samples))
