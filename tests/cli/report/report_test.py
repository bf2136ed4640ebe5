"""Opens reports in a browser, and uses them as a reader does."""

import json
import re
import unittest

import worlds
from page_case import PageCase, worldbake


class Report(PageCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.valley = cls.report("valley", worlds.valley())
        cls.baked = cls.valley.with_name("baked")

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
        self.browser.back()
        self.assertEqual(self.browser.text("#panel h2"), "gate")

    def test_dragging_pans_and_a_click_on_the_ground_opens_its_chunk(self):
        self.browser.open(self.valley, "#level=main&chunk=main_0_0")
        self.browser.click("#panel a")
        x, y = self.browser.centre_of("#map")
        self.browser.mouse("Pressed", x, y)
        self.browser.mouse("Moved", x - 50, y)
        self.browser.mouse("Released", x - 50, y)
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
        self.browser.wheel(x, y, -800)
        self.browser.wait_for("document.querySelector('#notice').hidden")
        self.browser.click("#fit")
        self.assert_shows("#notice", "Showing")
        self.browser.click("#legend label")
        self.assertEqual(self.browser.text("#notice"), "")

    def test_tiles_have_their_colours_and_flips(self):
        self.browser.open(self.report("tiled", worlds.tiled()))
        red, blue = [255, 0, 0, 255], [0, 0, 255, 255]
        self.assertEqual(self.colours_across_the_map(0.2, 0.4, 0.6, 0.8), [red, blue, blue, red])

    def test_a_terrain_is_shown_as_relief_with_its_copies_over_it(self):
        self.browser.open(self.report("ridge", worlds.ridge()), "#memory=off")
        self.toggle("Chunks")
        self.assert_shows("#switches", "Relief", "wood", "524,288")
        wooded = self.colours_across_the_map(0.35)[0]
        self.toggle("wood")
        lit, shaded = self.colours_across_the_map(0.35, 0.65)
        self.assertGreater(sum(lit[:3]), 1.3 * sum(shaded[:3]))
        self.assertGreater(wooded[1] - wooded[0], lit[1] - lit[0] + 10)
        self.toggle("Relief")
        self.assertEqual(self.colours_across_the_map(0.35), [[0, 0, 0, 0]])

    def test_stripped_names_and_an_empty_world_open(self):
        self.browser.open(self.report("stripped", worlds.valley(), "--strip-names"),
                          "#level=main&chunk=vault")
        self.assertRegex(self.browser.text("#panel"), "hard ref Lever.opens of [0-9a-f]{16} in")
        self.browser.open(self.report("empty", {"world.yaml": "world: void"}), "#object=x&at=,a")
        self.assert_shows("#notice", "This level has no objects.")


if __name__ == "__main__":
    unittest.main()
