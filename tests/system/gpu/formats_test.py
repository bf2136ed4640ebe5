"""Compares what a graphics driver makes of each texture format with the image."""

import itertools
import math
import os
import random
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

from driver import FORMATS, Driver

DRIVER = Driver()
WIDTH, HEIGHT = 150, 101


def cook(pixels, options, width=WIDTH, height=HEIGHT):
    with tempfile.TemporaryDirectory() as folder:
        swapped = bytearray(pixels)
        swapped[0::4], swapped[2::4] = pixels[2::4], pixels[0::4]
        header = struct.pack("<2xB9xHHBB", 2, width, height, 32, 0x28)
        Path(folder, "a.tga").write_bytes(header + swapped)
        Path(folder, "world.yaml").write_text(
            f"world: w\nresources: {{a: {{kind: texture, file: a.tga, resident: on, {options}}}}}")
        for command in ("bake . -o baked --no-cache", "extract baked a -o a.bin"):
            subprocess.run([os.environ["WORLDBAKE"], *command.split()], cwd=folder, check=True,
                           stdout=subprocess.DEVNULL)
        return Path(folder, "a.bin").read_bytes()


def pebbles(has_alpha):
    """Shaded patches of colour, with hard edges and a little grain."""
    dice = random.Random(1)
    stones = [(dice.uniform(0, WIDTH), dice.uniform(0, HEIGHT),
               [dice.randrange(60, 250) for _ in range(4)]) for _ in range(40)]
    pixels = bytearray()
    for y in range(HEIGHT):
        for x in range(WIDTH):
            distance, color = min((math.hypot(x - a, y - b), color) for a, b, color in stones)
            light = 1 - distance / 60 + dice.uniform(-0.02, 0.02)
            pixels += bytes([*(int(each * light) for each in color[:3]),
                             color[3] if has_alpha else 255])
    return bytes(pixels)


def decibels(one, other, channels):
    """The peak ratio of signal to noise, over the first so many channels."""
    squares = [(a - b) ** 2 for channel in range(channels)
               for a, b in zip(one[channel::4], other[channel::4], strict=True)]
    return 10 * math.log10(255 ** 2 * len(squares) / sum(squares)) if any(squares) else math.inf


def bc7_layouts(cooked):
    """The mode of each block, with its partition if it has two parts."""
    for start in range(16, len(cooked), 16):
        bits = int.from_bytes(cooked[start:start + 2], "little")
        mode = (bits & -bits).bit_length() - 1
        yield mode, bits >> mode + 1 & 63 if mode in (1, 3, 7) else None


class Formats(unittest.TestCase):
    def test_every_format_decodes_to_its_image_in_every_mip(self):
        # How many channels each has, and the least quality of its largest mip.
        expected = {"bc1": (3, 33), "bc3": (4, 34), "bc4": (1, 42), "bc5": (2, 42), "bc7": (4, 40),
                    "astc4x4": (4, 42), "astc6x6": (4, 34), "astc8x8": (4, 30),
                    "r8": (1, math.inf), "rg8": (2, math.inf), "r16": (1, math.inf)}
        images = {has_alpha: pebbles(has_alpha) for has_alpha in (False, True)}
        for name, *_ in FORMATS:
            with self.subTest(name):
                channels, least = expected.get(name, (4, math.inf))
                image = images[name != "bc1"]
                plain = DRIVER.decode(cook(image, "srgb: off, mipmaps: on"))
                mips = DRIVER.decode(cook(image, f"srgb: off, mipmaps: on, format: {name}"))
                self.assertGreaterEqual(decibels(mips[0], image, channels), least)
                for mip, wanted in zip(mips, plain, strict=True):
                    self.assertGreater(decibels(mip, wanted, channels), 17)

    def test_bc7_beats_bc3_on_colour_by_three_decibels_and_stays_opaque(self):
        image = pebbles(False)
        results = [DRIVER.decode(cook(image, options))[0] for options in (
            "format: bc3", "format: bc7, quality: fast", "format: bc7",
            "format: bc7, quality: exhaustive")]
        figures = [decibels(each, image, 3) for each in results]
        self.assertGreater(figures[1], figures[0] + 3)
        self.assertEqual(figures, sorted(figures))
        self.assertEqual({alpha for each in results for alpha in each[3::4]}, {255})

    def test_bc7_has_every_partition_right(self):
        # The driver gives the shapes, from blocks in mode 1 whose second part is white.
        white = (0xFFF << 12) * (1 | 1 << 24 | 1 << 48)
        blocks = b"".join((2 | partition << 2 | white << 8).to_bytes(16, "little")
                          for partition in range(64))
        shapes = DRIVER.decode(struct.pack("<4sBB2xII", b"WBTX", 5, 1, 256, 4) + blocks)[0][::4]
        # A part may have only three pixels, so the ends of the ramp come first.
        ramps = [itertools.cycle((20, 220, 86, 154)) for _ in range(128)]
        shades = [next(ramps[place % 256 // 4 * 2 + (part > 0)])
                  for place, part in enumerate(shapes)]
        for alpha in (255, 99):
            image = bytes(each for part, shade in zip(shapes, shades)
                          for each in ((shade, 250, 0, alpha) if part else (0, 0, shade, 255)))
            cooked = cook(image, "format: bc7, quality: exhaustive", 256, 4)
            self.assertEqual([partition for _, partition in bc7_layouts(cooked)], list(range(64)))
            decoded = DRIVER.decode(cooked)[0]
            self.assertLessEqual(max(abs(a - b) for a, b in zip(decoded, image)), 6)


if __name__ == "__main__":
    unittest.main()
