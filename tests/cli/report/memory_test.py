"""The page's figures of memory: against the commands', and under a filter."""

import random
import re
import unittest

import worlds
from page_case import PageCase, json_of, readable


def level_in(budget, name):
    return next(level for level in budget["levels"] if level["name"] == name)


def blocks_of(*sizes):
    return sum((size + 15) // 16 * 16 for size in sizes)


class Memory(PageCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.valley = cls.report("valley", worlds.valley())
        cls.keep = cls.report("keep", worlds.keep())

    def bytes_with(self, page, name, chunks, resources):
        """The memory in use while a level streams just these, from the commands' figures."""
        budget, dump = json_of("budget", page, "--json"), json_of("dump", page)
        level = level_in(budget, name)
        own = ("pools", "loaded with the level", "directory and index")
        airlock = sum(part["bytes"] for other in budget["levels"] if other["airlock"]
                      for part in other["parts"] if part["name"] in own)
        sizes = [chunk["memory_bytes"] for chunk in dump["chunks"]
                 if chunk["level"] == name and chunk["name"] in chunks]
        sizes += [each["bytes"] for each in dump["resources"] if each["name"] in resources]
        return (level["peak_bytes"] - level["parts"][0]["bytes"] + airlock
                + budget["objects_bytes"] + blocks_of(*sizes))

    def test_a_level_has_the_most_memory_that_the_budget_command_gives(self):
        budget = json_of("budget", self.valley, "--json")
        most = readable(level_in(budget, "main")["peak_bytes"])
        needed = readable(budget["peak_bytes"] + budget["objects_bytes"])
        self.assertNotEqual(most, needed)
        self.browser.open(self.valley)
        self.assert_shows("#total", f"Needs {needed} of a 4.0 MiB budget")
        self.assertRegex(self.browser.text("#panel"),
                         rf"(?s)Most memory that it can need\s+{most}\n.*In all\s+{needed}, ")
        self.assert_shows("#scale", "budget 4.0 MiB")
        self.browser.click("#sizes-tab")
        for level in budget["levels"]:
            self.assertRegex(self.browser.text("#sizes"),
                             rf"\n{level['name']}\t\d+\t\d+\t{readable(level['peak_bytes'])}\t")

    def test_the_worst_place_lists_what_the_budget_command_lists(self):
        for page, name in [(self.valley, "main"), (self.keep, "field"), (self.keep, "tower")]:
            contents = level_in(json_of("budget", page, "--json"), name)["contents"]
            self.browser.open(page, f"#level={name}")
            self.browser.click("#worst")
            self.assertEqual(
                self.browser.text("#panel").split("What fills it")[1].strip().splitlines(),
                [f"{row['name']}\t{row['loads']}\t{readable(row['bytes'])}" for row in contents])

    def test_a_place_has_the_chunks_and_bytes_that_the_runtime_can_keep_there(self):
        # A walk from inside a zone keeps its chunks for as long as its margin allows. So what the
        # walks from all the zones end with is what can be loaded at a place.
        insides = ["16,99,16", "48,99,16", "-16,99,48", "80,99,48", "20,-20,15", "14,30,14",
                   "150,0,80"]
        rng = random.Random(1)
        places = [[rng.uniform(-20, 180), rng.uniform(-35, 45), rng.uniform(-20, 120)]
                  for _ in range(6)]
        # These lie in pairs, just inside and just outside a margin.
        places += [[87.5, 0, -1], [88.5, 0, -1], [20, -9.5, 20], [20, -8.5, 20], [14, 55.5, 14],
                   [14, 56.5, 14], [150, 9, 110.5], [150, 9, 111.5]]
        self.browser.open(self.valley)
        shown = self.browser.run("""(async places => {
            const [{Demand}, {firstLevel}] = await Promise.all(
              ['demand.js', 'world.js'].map(name => import(name)));
            const demand = new Demand(firstLevel);
            return places.map(([u, h, v]) => demand.at({u, v, h})).map(
              load => [[...load.chunks].map(chunk => chunk.name).sort(), load.bytes]);
        })""" + f"({places})")
        holders = {"song": {"cave"}, "bark": {"main_0_0", "main_1_0", "main_-1_1"}}
        for place, load in zip(places, shown, strict=True):
            kept = {chunk for start in insides for chunk in json_of(
                "simulate", self.valley, "--level=main", "--json", "--all-layers", "--speed=100",
                f"--path={start} {','.join(map(str, place))}")["loaded"]}
            resources = [name for name, chunks in holders.items() if chunks & kept]
            self.assertEqual(
                load, [sorted(kept), self.bytes_with(self.valley, "main", kept, resources)], place)
        for inside, outside in zip(shown[6::2], shown[7::2], strict=True):
            self.assertGreater(inside[1], outside[1])

    def test_a_cell_is_counted_and_explained_where_its_objects_overhang(self):
        page = self.report("bridge", {"world.yaml": worlds.BRIDGE})
        self.browser.open(page, "#level=main&chunk=night_0_0")
        self.assert_shows("#panel", "Wanted within 20 of 1 object far out of its cell, "
                                    "at radius 500 around 5, 5, while that is on")
        loaded = """(async () => {
            const [{Demand}, {firstLevel}] = await Promise.all(
              ['demand.js', 'world.js'].map(name => import(name)));
            return [520, 600].map(u => new Demand(firstLevel).at({u, v: 5}).chunks.size);
        })()"""
        self.assertEqual(self.browser.run(loaded), [1, 0])
        self.toggle("night")
        self.assertEqual(self.browser.run(loaded), [0, 0])

    def test_the_worst_place_moves_when_its_layer_is_unticked(self):
        self.browser.open(self.keep, "#level=field")
        self.toggle("night")
        most = readable(self.bytes_with(self.keep, "field", ["main_6_0"], ["mill.bin"]))
        self.assert_shows("#scale", f"worst {most}")
        self.assert_shows("#panel", "Of what is shown, worst at x 650, z 50")
        self.browser.click("#worst")
        self.assert_shows("#panel", most, "mill.bin")
        self.assertNotIn("ghost.bin", self.browser.text("#panel"))

    def test_the_worst_place_is_within_the_chosen_heights(self):
        self.browser.open(self.keep, "#level=tower")
        self.set_heights(0, 8)
        most = readable(self.bytes_with(self.keep, "tower", ["hall"], ["table.bin"]))
        self.assert_shows("#scale", f"worst {most}")
        self.browser.click("#worst")
        self.assert_shows("#panel", "At x 30, y 4, z 10", most, "hall")
        self.assertNotIn("belfry", self.browser.text("#panel"))
        self.set_heights(12, 15)
        self.assertTrue(self.browser.run("document.querySelector('#worst').disabled"))

    def test_the_search_under_a_filter_finds_as_much_as_the_bakers(self):
        # The layer that is unticked is far from the rest, so the worst place is as bad without it.
        for seed in range(4):
            page = self.report(f"scattered{seed}", worlds.scattered(random.Random(seed)))
            self.browser.open(page, "#off=far")
            baked, (found, is_exact) = self.browser.run("""(async () => {
                const [{Demand}, {findWorst}, {firstLevel}] = await Promise.all(
                  ['demand.js', 'worst_place.js', 'world.js'].map(name => import(name)));
                const demand = new Demand(firstLevel);
                const worst = findWorst(demand);
                return [demand.at(firstLevel.worst).bytes,
                        [demand.at(worst.place).bytes, worst.isExact]];
            })()""")
            self.assertEqual((found, is_exact), (baked, True), seed)

    def test_a_click_chooses_the_chunk_on_the_floor_that_is_shown(self):
        self.browser.open(self.keep, "#level=tower")
        self.set_heights(0, 8)
        self.browser.click_at(*self.on_map(14, 7))
        self.assertEqual(self.browser.text("#panel h2"), "hall")
        self.assert_shows("#panel", ", y 4, ")

    def test_the_objects_of_a_layer_go_when_it_is_unticked(self):
        self.browser.open(self.keep, "#level=field&memory=off&view=30_30_4")
        is_drawn = """document.querySelector('#map').getContext('2d').getImageData(
            ...(({width, height}) => [width / 2, height / 2])(document.querySelector('#map')),
            1, 1).data[3] > 0"""
        self.assertTrue(self.browser.run(is_drawn))
        self.toggle("night")
        self.assertFalse(self.browser.run(is_drawn))
        self.browser.click("#map")
        self.assertEqual(self.browser.text("#panel h2"), "A place")

    def test_a_filter_that_hides_everything_says_so(self):
        self.browser.open(self.keep, "#level=tower&from=20&to=30")
        self.assertEqual(self.browser.text("#notice"), "")
        self.browser.run("(select => { select.value = 'field';"
                         "select.dispatchEvent(new Event('change')); })"
                         "(document.querySelector('#level'))")
        self.browser.wait_for("!document.querySelector('#notice').hidden")
        self.assert_shows("#notice", "hide every object in this level")
        self.browser.click("#show-all")
        self.assertEqual(self.browser.text("#notice"), "")

    def test_a_reversed_range_is_refused(self):
        self.browser.open(self.keep, "#level=tower")
        unfiltered = self.browser.text("#scale")
        self.set_heights(20, 8)
        self.assert_shows("#reversed", "all heights are shown")
        self.assertEqual(self.browser.text("#scale"), unfiltered)

    def test_the_gpu_and_what_loads_on_demand_are_shown_apart_from_the_buffer(self):
        page = self.report("gallery", worlds.gallery())
        level = level_in(json_of("budget", page, "--json"), "main")
        self.browser.open(page, "#level=main")
        self.assert_shows("#gpu-total", "On the GPU: 8.8 KiB of a 1.0 MiB budget")
        self.assertRegex(self.browser.text("#panel"), r"(?s)on the GPU\s+8.8 KiB, 1% .*"
                                                      r"Loaded on demand\s+credits")
        self.browser.open(page, "#level=main&at=95,5")
        in_buffer, on_gpu = self.browser.text("#panel").split("What fills it")[1].split("On the")
        self.assertNotIn(".tex", in_buffer)
        self.assertEqual(on_gpu.split(), ["GPU:", "8.8", "KiB", level["gpu_contents"][0]["name"],
                                          "streamed", "8.8", "KiB"])
        for address, reason in [("main&chunk=credits", "Loaded on demand"),
                                ("resident&raw=film", "Read in pieces")]:
            self.browser.open(page, f"#level={address}")
            self.assertRegex(self.browser.text("#panel"), rf"Why it is loaded\s+{reason}")

    def test_a_prefab_and_its_resource_load_with_the_level(self):
        for address in ["prefab=grunt", "raw=orc.bin"]:
            self.browser.open(self.keep, f"#level=field&{address}")
            text = self.browser.text("#panel")
            self.assertRegex(text, r"Why it is loaded\s+Loaded with the level")
            self.assertIsNone(re.search("Wanted|streamed", text), text)


if __name__ == "__main__":
    unittest.main()
