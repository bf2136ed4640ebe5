"""What was made with an earlier version still works, unchanged."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

FROZEN = Path(os.environ["FROZEN"])


class Frozen(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(FROZEN, self.folder, dirs_exist_ok=True)

    def output_of(self, program, *words):
        done = subprocess.run([os.environ[program], *words], cwd=self.folder, capture_output=True,
                              encoding="utf-8", check=False)
        self.assertEqual(done.returncode, 0, f"{words}: {done.stdout}{done.stderr}")
        return done.stdout

    def expect_the_same_game(self, *words):
        self.assertEqual(self.output_of("CLIENT", *words),
                         (FROZEN / "expected.txt").read_text(encoding="utf-8"))

    def expect_within(self, old, new, place):
        """Later versions may add keys. In `old`, "*" is a figure that is free to change."""
        if isinstance(old, dict):
            for key, value in old.items():
                self.assertIn(key, new, place)
                self.expect_within(value, new[key], f"{place}.{key}")
        elif isinstance(old, list):
            self.assertEqual(len(old), len(new), place)
            for index, (one, other) in enumerate(zip(old, new)):
                self.expect_within(one, other, f"{place}[{index}]")
        elif old != "*":
            self.assertEqual(old, new, place)

    def test_the_game_opens_its_baked_world_and_its_save(self):
        self.expect_the_same_game("baked", "slot.sav")

    def test_the_game_makes_a_new_save(self):
        self.expect_the_same_game("baked", "new.sav", "--play")

    def test_the_game_and_its_save_take_a_new_bake_of_the_sources(self):
        self.output_of("WORLDBAKE", "bake", "world", "-o", "new", "--werror")
        self.expect_the_same_game("new", "slot.sav")

    def test_commands_take_the_same_flags_and_print_the_same_json(self):
        commands = json.loads((FROZEN / "commands.json").read_text(encoding="utf-8"))
        for line, old in commands.items():
            printed = self.output_of("WORLDBAKE", *line.split())
            if old is not None:
                self.expect_within(old, json.loads(printed), line)


if __name__ == "__main__":
    unittest.main()
