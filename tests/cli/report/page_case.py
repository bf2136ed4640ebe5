"""What the tests of the page share. REPORT_BROWSER=firefox runs them there, and not in Chromium."""

import importlib
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

WIDTH, HEIGHT = 1000, 600


def worldbake(*arguments, check=True):
    return subprocess.run(["worldbake", *arguments], check=check, capture_output=True, text=True)


def json_of(command, page, *options):
    """What a command says of the bake that a page was made from."""
    return json.loads(worldbake(command, page.with_name("baked"), *options).stdout)


def readable(size):
    if size < 1 << 10:
        return f"{size} B"
    return f"{size / 1024:.1f} KiB" if size < 1 << 20 else f"{size / (1 << 20):.1f} MiB"


class PageCase(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.scratch = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        name = os.environ.get("REPORT_BROWSER", "chromium")
        cls.browser = getattr(importlib.import_module(name), name.title())(WIDTH, HEIGHT)
        cls.addClassCleanup(cls.browser.close)

    @classmethod
    def report(cls, name, files, *options):
        folder = cls.scratch / name
        folder.mkdir()
        for path, contents in files.items():
            (folder / path).write_bytes(contents.encode() if type(contents) is str else contents)
        worldbake("bake", folder, "-o", folder / "baked", *options)
        worldbake("report", folder / "baked", "-o", folder / "report.html")
        return folder / "report.html"

    def tearDown(self):
        problems, self.browser.problems = self.browser.problems, []
        self.assertEqual(problems, [])

    def assert_shows(self, selector, *parts):
        text = self.browser.text(selector)
        for part in parts:
            self.assertIn(part, text)

    def address(self):
        return self.browser.run("location.hash")

    def view(self):
        """The two ground coordinates of the middle of the map, and its pixels to a unit."""
        return [float(number) for number in self.address().split("view=")[1].split("_")]

    def on_map(self, x, z):
        """Where a place is in the window."""
        (left, top), (u, v, zoom) = self.browser.centre_of("#map"), self.view()
        return left + (x - u) * zoom, top + (z - v) * zoom

    def toggle(self, name):
        """Clicks the check box of a layer, a type or a part of the map."""
        self.browser.run(f"""document.querySelectorAll('#controls label').forEach(label =>
            label.classList.toggle('wanted', label.innerText.split('\\n')[0] === '{name}'))""")
        self.browser.click("label.wanted input")

    def set_heights(self, lowest, highest):
        self.browser.type("#lowest", str(lowest))
        self.browser.type("#highest", str(highest))
