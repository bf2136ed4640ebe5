"""That .ci/layers finds each kind of fault, and that the architecture page matches the code."""

import re
import subprocess
import tempfile
import unittest
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[3]
LAYERS = "[baker]\nbaker/low\nbaker/high\n[loader]\nruntime-loader\n"
CLEAN = {"baker/low/a.hpp": "", "baker/high/b.hpp": "baker/low/a.hpp", "runtime-loader/c.hpp": ""}


def faults_of(includes):
    """Checks a project whose files each include the one named, and returns what is printed."""
    with tempfile.TemporaryDirectory() as folder:
        files = {name: f'#include "{header}"\n' for name, header in {**CLEAN, **includes}.items()}
        for name, text in {".ci/layers.txt": LAYERS, **files}.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text)
        result = subprocess.run([PROJECT / ".ci/layers", folder], capture_output=True, text=True)
    assert (result.returncode != 0) == bool(result.stderr)
    return result.stderr


class Layers(unittest.TestCase):
    def test_includes_may_go_down(self):
        self.assertEqual(faults_of({}), "")

    def test_includes_may_not_go_up_or_into_another_part(self):
        self.assertIn("d.cpp: includes baker/high/b.hpp",
                      faults_of({"baker/low/d.cpp": "baker/high/b.hpp"}))
        self.assertIn("c.hpp: includes baker/low/a.hpp",
                      faults_of({"runtime-loader/c.hpp": "baker/low/a.hpp"}))

    def test_a_cycle_within_one_folder_is_found(self):
        self.assertIn("include each other", faults_of(
            {"baker/low/a.hpp": "baker/low/d.hpp", "baker/low/d.hpp": "baker/low/a.hpp"}))

    def test_a_new_folder_must_be_listed(self):
        self.assertIn("does not list this folder", faults_of({"baker/new/d.cpp": ""}))

    def test_the_architecture_page_lists_the_stages_of_the_code(self):
        code = (PROJECT / "baker/stages.cpp").read_text()
        stages = re.findall(r"\w+", re.search(r"Stage stages\[\] = \{(.*?)\}", code, re.S)[1])
        page = (PROJECT / "docs/architecture.md").read_text()
        table = page[page.index("| Stage |"):].split("\n\n")[0]
        self.assertEqual(re.findall(r"(?m)^\| `(\w+)` \|", table), stages)


if __name__ == "__main__":
    unittest.main()
