"""Opens reports in Chromium, and uses them as a reader does."""

import json
import random
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

import worlds
from browser import Browser


def worldbake(*arguments, check=True):
    return subprocess.run(["worldbake", *arguments], check=check, capture_output=True, text=True)


def kib(size):
    return f"{size / 1024:.1f} KiB" if size < 1 << 20 else f"{size / (1 << 20):.1f} MiB"


class Report(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.scratch = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.browser = Browser(1000, 600)
        cls.addClassCleanup(cls.browser.close)
        cls.valley = cls.report("valley", worlds.valley())
        cls.baked = cls.valley.with_name("baked")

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

    def colours_across_the_map(self, *shares):
        return self.browser.run(f"""{list(shares)}.map(share => {{
            const map = document.querySelector('#map');
            const [x, y] = [map.width * share, map.height / 2];
            return [...map.getContext('2d').getImageData(x, y, 1, 1).data];
        }})""")

    def test_the_same_bake_gives_the_same_page(self):
        self.assertEqual(worldbake("report", self.baked, "-o", "-").stdout, self.valley.read_text())

    def test_a_damaged_bake_is_named_and_leaves_the_last_page(self):
        page = self.report("damaged", worlds.crowd(2))
        before = page.read_bytes()
        baked = page.with_name("baked")
        chunk = baked / json.loads(worldbake("dump", baked).stdout)["chunks"][0]["file"]
        chunk.write_bytes(chunk.read_bytes()[:-8])
        result = worldbake("report", baked, "-o", page, check=False)
        self.assertEqual(result.returncode, 1)
        self.assertIn(chunk.name, result.stderr)
        self.assertEqual(page.read_bytes(), before)

    def test_the_worst_place_is_that_of_the_budget_command(self):
        budget = json.loads(worldbake("budget", self.baked, "--json").stdout)
        level = next(level for level in budget["levels"] if level["name"] == "main")
        needed = kib(budget["peak_bytes"] + budget["objects_bytes"])
        self.browser.open(self.valley)
        self.assert_shows("#total", f"Needs {needed} of a 4.0 MiB budget")
        self.assert_shows("#panel", needed)
        self.assert_shows("#scale", "budget 4.0 MiB")
        self.browser.click("#worst")
        listed = self.browser.text("#panel").split("Chunks streamed in")[1].split("Resources")[0]
        self.assertEqual(sorted(re.findall(r"^(\S+)\t", listed, re.M)), level["chunks"])

    def test_what_a_place_loads_is_what_the_runtime_loads(self):
        # With no margins, what can stay loaded at a place is just what is wanted there.
        files = worlds.valley()
        files["world.yaml"] = re.sub(r"(load: |load_distance: )", r"unload_margin: 0, \1",
                                     files["world.yaml"]).replace("enabled: false", "enabled: true")
        page = self.report("exact", files)
        self.browser.open(page)
        rng = random.Random(1)
        places = [[rng.uniform(-20, 180), rng.uniform(-35, 45), rng.uniform(-20, 120)]
                  for _ in range(20)] + [[20, -15, 20], [14, 50, 27], [14, 50, 30], [150, 9, 80]]
        shown = self.browser.run("""(async places => {
            const [{Demand}, {filter}, {firstLevel}] = await Promise.all(
              ['demand.js', 'controls.js', 'address.js'].map(name => import(name)));
            const demand = new Demand(firstLevel, filter);
            return places.map(([u, h, v]) => [...demand.at({u, v, h}).chunks].map(c => c.name));
        })""" + f"({places})")
        for place, chunks in zip(places, shown, strict=True):
            path = " ".join([",".join(map(str, place))] * 2)
            walk = worldbake("simulate", page.with_name("baked"), "--level", "main", "--json",
                             f"--path={path}")
            self.assertEqual(sorted(chunks), json.loads(walk.stdout)["loaded"], place)

    def test_pointing_shows_what_is_loaded_at_the_worst_height_that_is_allowed(self):
        self.browser.open(self.valley, "#level=main&region=cave_mouth")
        self.browser.mouse("Moved", *self.browser.centre_of("#map"))
        self.assert_shows("#tip", "x 20", "cave", "song", "main_0_0", "night", "% of the budget")
        self.assertNotIn("attic", self.browser.text("#tip"))
        hot = self.colours_across_the_map(0.52)
        self.browser.type("#lowest", "0")
        self.assertNotEqual(self.colours_across_the_map(0.52), hot)
        self.browser.click("#switches label:last-child")
        self.browser.mouse("Moved", *self.browser.centre_of("#map"))
        self.assert_shows("#tip", "attic")
        self.assertNotRegex(self.browser.text("#tip"), "cave|night")

    def test_clicks_lead_from_an_object_to_why_a_prefab_is_loaded(self):
        self.browser.open(self.valley, "#level=main&object=lever")
        self.browser.click("#panel a")
        self.assert_shows("#panel h2", "main")
        self.browser.click("#map")
        self.assert_shows("#panel", "lever", "[70, 0, 50]", "rusted solid", "18446744073709551615",
                          "Wanted within 20 of its cell in the layer main")
        self.browser.click("#panel a[href$='object=gate']")
        self.assert_shows("#panel", "Wanted inside the region yard",
                          "Needed by the hard ref Lever.opens of lever in the chunk main_2_1")
        self.browser.click("#panel a[href$='prefab=watcher']")
        self.assert_shows("#panel", "Named by Gate.guard of gate in the chunk vault")
        self.browser.run("history.back()")
        self.browser.wait_for("document.querySelector('#panel h2').innerText === 'gate'")

    def test_dragging_pans_and_a_click_on_the_ground_opens_its_chunk(self):
        self.browser.open(self.valley, "#level=main&chunk=main_0_0")
        self.browser.click("#panel a")
        x, y = self.browser.centre_of("#map")
        self.browser.mouse("Pressed", x, y, button="left")
        self.browser.mouse("Moved", x - 50, y, button="left")
        self.browser.mouse("Released", x - 50, y, button="left")
        self.assert_shows("#panel", "A level with")
        self.browser.click("#map")
        self.assert_shows("#panel", "A streamed chunk of 1 object", "Why it is loaded")
        self.assertGreater(float(re.search(r"At x ([\d.]+)", self.browser.text("#panel"))[1]), 20)

    def test_search_finds_names_in_every_level_and_values(self):
        self.browser.open(self.valley)
        self.browser.type("#search", "OAK")
        self.assertRegex(self.browser.text("#results"), r"(?s)^oak\n.*oak_sapling.*Show all 2")
        self.browser.click("#results a[href*=match]")
        self.assert_shows("#panel", "2 objects", "oak_sapling")
        self.browser.type("#search", "stool")
        self.browser.click("#results a")
        self.assert_shows("#panel", "‹ hut", "Loaded with the level")
        self.browser.type("#search", "rusted")
        self.assert_shows("#results", "Nothing found")
        self.browser.click("#results button")
        self.browser.wait_for("document.querySelector('#results').innerText.includes('lever')")

    def test_sizes_are_those_of_dump(self):
        self.browser.open(self.valley, "#sizes=chunks")
        for chunk in json.loads(worldbake("dump", self.baked).stdout)["chunks"]:
            self.assertRegex(self.browser.text("#sizes"), f"\n{chunk['name']}\t{chunk['level']}\t"
                             f".*\t{chunk['stored_bytes']} B\t{chunk['memory_bytes']} B")
        for table, row in [("resources", r"song\traw.*878.9 KiB(?s:.*)bark(?s:.*)font"),
                           ("types", r"Tree\t3\t"), ("levels", r"main\t8\t8\t")]:
            self.browser.click(f"#sizes a[href$={table}]")
            self.assertRegex(self.browser.text("#sizes"), row)

    def test_names_and_values_stay_text(self):
        self.browser.open(self.report("hostile", worlds.hostile()))
        self.assertEqual(self.browser.run("document.title"), worlds.CLOSER + " - worldbake report")
        self.browser.type("#search", "onerror")
        self.assert_shows("#results", worlds.MARKUP)
        self.browser.click("#results a[href*=object]")
        self.assert_shows("#panel", worlds.MARKUP, f"text\t{worlds.CLOSER}", "__proto__")
        self.browser.mouse("Moved", *self.browser.centre_of("#map"))
        self.assert_shows("#tip", worlds.MARKUP)
        for kind, name in [("raw", worlds.CLOSER), ("region", worlds.CLOSER),
                           ("chunk", worlds.MARKUP)]:
            self.browser.click(f"#panel a[href*='&{kind}=']")
            self.assert_shows("#panel h2", name)
        self.browser.click("#sizes-tab")
        self.assert_shows("#sizes", worlds.MARKUP)
        self.assertEqual(self.browser.run(
            "[window.hacked ?? 0, document.querySelectorAll('img, a:not([href^=\"#\"])').length]"),
            [0, 0])

    def test_a_crowd_is_thinned_out_with_a_notice_until_the_reader_zooms_in(self):
        self.browser.open(self.report("crowd", worlds.crowd(142)))
        self.assertRegex(self.browser.text("#notice"), r"Showing 10,08\d of the 20,165 objects")
        x, y = self.browser.centre_of("#map")
        self.browser.mouse("Wheel", x, y, deltaX=0, deltaY=-800)
        self.browser.wait_for("document.querySelector('#notice').hidden")
        self.browser.click("#fit")
        self.assert_shows("#notice", "Showing")
        self.browser.click("#legend label")
        self.assertEqual(self.browser.text("#notice"), "")

    def test_tiles_have_their_colours_and_flips(self):
        self.browser.open(self.report("tiled", worlds.tiled()))
        red, blue = [255, 0, 0, 255], [0, 0, 255, 255]
        self.assertEqual(self.colours_across_the_map(0.2, 0.4, 0.6, 0.8), [red, blue, blue, red])

    def test_stripped_names_and_an_empty_world_open(self):
        self.browser.open(self.report("stripped", worlds.valley(), "--strip-names"),
                          "#level=main&chunk=vault")
        self.assertRegex(self.browser.text("#panel"), "hard ref Lever.opens of [0-9a-f]{16} in")
        self.browser.open(self.report("empty", {"world.yaml": "world: void"}), "#object=x&at=,a")
        self.assert_shows("#notice", "This level has no objects.")


if __name__ == "__main__":
    unittest.main()
