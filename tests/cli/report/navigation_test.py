"""The address, the history, the keyboard and narrow windows."""

import unittest

import worlds
from page_case import HEIGHT, WIDTH, PageCase

FOCUSED = "document.activeElement.id || document.activeElement.innerText"


class Navigation(PageCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.keep = cls.report("keep", worlds.keep())

    def search(self, text):
        self.browser.type("#search", text)
        self.browser.press("Enter")

    def all_that_is_shown(self):
        inputs = self.browser.run("[...document.querySelectorAll('#controls :is(input, select)')]"
                                  ".map(input => [input.value, input.checked])")
        return inputs, self.view(), self.browser.text("#panel"), self.browser.text("#scale")

    def test_an_address_gives_the_same_view_and_figures_in_a_new_tab(self):
        self.browser.open(self.keep, "#level=tower&memory=off")
        self.browser.run("document.querySelector('#heat').focus()")
        self.browser.press("ArrowUp")
        self.set_heights(0, 8)
        self.toggle("Prop")
        self.toggle("Regions")
        self.browser.click_at(*self.on_map(10, 11))
        self.browser.press("+", "ArrowLeft")
        self.assert_shows("#panel", ", y 4, ")
        self.assert_shows("#scale", "worst")
        before = self.all_that_is_shown()
        self.browser.open(self.keep, self.address())
        self.assertEqual(self.all_that_is_shown(), before)

        self.browser.open(self.keep, "#level=field")
        self.toggle("night")
        before = self.all_that_is_shown()
        self.browser.open(self.keep, self.address())
        self.assertEqual(self.all_that_is_shown(), before)

    def test_the_map_follows_a_repeated_search_and_back(self):
        self.browser.open(self.keep, "#level=field")
        whole = self.view()
        self.search("boss")
        self.assertEqual(self.view()[:2], [630, 20])
        self.browser.press("ArrowLeft")
        panned = self.view()
        self.assertLess(panned[0], 630)
        self.search("boss")
        self.assertEqual(self.view()[:2], [630, 20])
        for view in [panned, whole]:
            self.browser.back()
            self.assertEqual(self.view(), view)

    def test_an_address_that_names_what_is_not_there_says_so(self):
        for address, words in [("#level=field&object=gone", "field has no object “gone”"),
                               ("#level=field&raw=gone", "field has no raw resource “gone”"),
                               ("#level=gone&object=boss", "no level “gone”")]:
            self.browser.open(self.keep, address)
            self.assert_shows("#panel", words)

    def test_a_chunk_of_one_object_can_be_clicked(self):
        self.browser.open(self.keep, "#level=tower&from=-9&to=-7")
        x, y = self.on_map(5, 5)
        for across, down, name in [(0, 0, "barrel"), (12, 12, "cellar"), (0, -26, "cellar")]:
            self.browser.click_at(x + across, y + down)
            self.assertEqual(self.browser.text("#panel h2"), name)

    def test_keys_work_from_anywhere_but_a_text_box(self):
        self.browser.open(self.keep, "#level=field")
        whole = self.view()
        self.toggle("Names")
        self.browser.press("+")
        self.assertAlmostEqual(self.view()[2], whole[2] * 1.6, 3)
        self.browser.press("0", "/", "-")
        self.assertEqual((self.view(), self.browser.run(FOCUSED)), (whole, "search"))
        self.browser.type("#search", "mill")
        self.browser.press("ArrowDown", "Enter")
        self.assertEqual((self.browser.run(FOCUSED), self.browser.text("#results")), ("mill", ""))
        self.browser.press("/", "Tab")
        self.assertEqual(self.browser.run(FOCUSED), "map")
        self.assertEqual(self.browser.run("getComputedStyle(document.activeElement).outlineStyle"),
                         "solid")

    def test_in_a_narrow_window_the_selection_comes_into_view(self):
        self.browser.resize(700, 400)
        self.addCleanup(self.browser.resize, WIDTH, HEIGHT)
        self.browser.open(self.keep, "#level=field")
        scrolled = "document.querySelector('main').scrollTop"
        self.assertGreater(self.browser.run(f"({scrolled} = 999, {scrolled})"), 0)
        self.search("boss")
        self.browser.press("ArrowDown")
        self.assertEqual(self.browser.run(scrolled), 0)
        self.assertGreater(self.view()[1], 20)

    def test_a_sorted_table_keeps_the_focus_and_is_still_sorted_after_back(self):
        self.browser.open(self.keep, "#sizes=chunks")
        self.browser.click("#sizes th button")
        self.browser.press("Enter")
        self.assertEqual(self.browser.run(FOCUSED), "Chunk ↓")
        table = self.browser.text("#sizes")
        self.browser.click("#sizes td a")
        self.browser.back()
        self.assertEqual(self.browser.text("#sizes"), table)

    def test_the_check_boxes_work_in_a_list(self):
        self.browser.open(self.keep, "#level=field&type=Prop")
        self.assertEqual(self.browser.text("#legend").split(), ["Prop", "2"])
        self.toggle("Prop")
        self.assert_shows("#notice", "hide every object in the list")

    def test_an_exact_id_comes_before_its_namesakes(self):
        self.browser.open(self.keep)
        self.browser.type("#search", "top")
        self.assertRegex(self.browser.text("#results"), r"^top\nProp in tower\ntop\nregion")

    def test_an_id_of_any_length_is_found_by_its_hash(self):
        # The hash has a method of its own for each of these ranges of lengths.
        sizes = [3, 4, 8, 9, 16, 17, 33, 128, 129, 240, 241, 1024, 1025, 1100]
        ids = [("abcdefg" * size)[:size - len("m:")] for size in sizes]
        page = self.report("stripped", worlds.named("m", ids), "--strip-names")
        self.browser.open(page)
        found = self.browser.run(f"""import('world.js').then(({{findObject, firstLevel}}) =>
            {ids}.map(id => firstLevel.u[findObject(firstLevel, id)]))""")
        self.assertEqual(found, list(range(len(ids))))
        self.search("m:abcdef")
        self.assert_shows("#panel", "[2, 0, 0]")


if __name__ == "__main__":
    unittest.main()
