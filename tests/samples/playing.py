"""Plays a sample with no display, a line of its script at a time."""

import os
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

WORLDBAKE = os.environ["WORLDBAKE"]
SAMPLE = Path(os.environ["SAMPLE"])
SOURCES = Path(__file__).resolve().parents[2] / "samples"
HEADLESS = {**os.environ, "SDL_VIDEODRIVER": "dummy", "SDL_RENDER_DRIVER": "software",
            "SDL_FRAMEBUFFER_ACCELERATION": "0"}


class PlayTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def start(self, *arguments):
        self.program = subprocess.Popen(
            [SAMPLE, "--script", *arguments], cwd=self.folder, env=HEADLESS, text=True,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.addCleanup(self.finish, self.program)

    def finish(self, program):
        program.communicate()
        self.assertEqual(program.returncode, 0)

    def play(self, *lines):
        """What the program says after the last line."""
        for line in lines:
            print(line, file=self.program.stdin, flush=True)
            said = self.program.stdout.readline()
            self.assertTrue(said, f"It stopped at '{line}'.")
        return said.rstrip()

    def look(self):
        """A function from x and y to the colour there now, as rrggbb."""
        self.play("shot shot.bmp")
        data = (self.folder / "shot.bmp").read_bytes()
        start, _, width, height = struct.unpack_from("<4i", data, 10)

        def color_at(x, y):
            offset = start + ((height - 1 - y) * width + x) * 3
            return data[offset:offset + 3][::-1].hex()
        return color_at

    def refusal(self, *arguments, script=""):
        result = subprocess.run([SAMPLE, "--script", *arguments], cwd=self.folder, env=HEADLESS,
                                input=script, text=True, capture_output=True)
        self.assertEqual(result.returncode, 1)
        return result.stderr

    def worldbake(self, *arguments):
        return subprocess.run([WORLDBAKE, *arguments], cwd=self.folder, check=True, text=True,
                              stdout=subprocess.PIPE).stdout
