"""A wrong example of each kind fails its page."""

import tempfile
import unittest
from pathlib import Path

from run_examples import run_page

WRONG_PAGES = [
    ("```yaml\nworld: w\nobjects: [{type: Missing}]\n```", "Missing"),
    ("```yaml\nobjcts: []\n```", "objcts"),
    ("```yaml error=anything\ntypes: {Rock: {}}\n```", "exited with 0"),
    ("```yaml error='other words'\nobjcts: []\n```", "other words"),
    ("```sh\nfalse\ntrue\n```", "exited with 1"),
    ("```console\n$ echo one\ntwo\n```", "but it printed\none"),
    ("```sh\necho one\n```\n```text output\no...x\n```", "page.md:4"),
    ("```cpp\nint main() { return 3; }\n```", "exited with 3"),
    ("```cpp\nint code = 4;\n```\n```cpp\nreturn code;\n```", "exited with 4"),
    ("<!--\n```sh\nfalse\n```\n-->", "page.md:2"),
    ("```sh untestd\ntrue\n```", "untestd"),
]


class WrongPages(unittest.TestCase):
    def test_each_fails_and_says_why(self):
        for text, reason in WRONG_PAGES:
            with self.subTest(text), tempfile.TemporaryDirectory() as folder:
                page = Path(folder) / "page.md"
                page.write_text(text + "\n")
                self.assertIn(reason, run_page(page) or "")


if __name__ == "__main__":
    unittest.main()
