"""How the page shows, stores and searches objects' values."""

import unittest

import worlds
from page_case import PageCase


class Values(PageCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.keep = cls.report("keep", worlds.keep())

    def found_in_values(self, text):
        self.browser.type("#search", text)
        self.browser.click("#results button")
        self.browser.wait_for("document.querySelector('#results button') === null &&"
                              "!document.querySelector('#results').innerText.includes('Searching')")
        return self.browser.run(
            "[...document.querySelectorAll('#results a > :first-child')].map(a => a.innerText)")

    def test_only_a_link_is_a_link(self):
        self.browser.open(self.keep, "#level=field&object=boss")
        self.assert_shows("#panel", "note\thud", "label\tfield:mill", "home\tfield:mill")
        links = self.browser.run("[...document.querySelectorAll('#panel section .record a')]"
                                 ".map(link => link.innerText)")
        self.assertCountEqual(links, ["orc.bin", "field:mill"])

    def test_every_kind_of_value_is_shown(self):
        self.browser.open(self.report("kinds", worlds.kinds()), "#object=it")
        self.assert_shows("#panel", "tags", "0\tbig", "1\tred", "least\t-9223372036854775808",
                          "far\tinf", "tenth\t0.1", "way\t[1, 2, 3]", "tint\t#ff8800ff",
                          "mood\tglad", "can\tswim, fly", "maybe\t7", "inherited\t3", "2\tb",
                          "0\tnot set", "1\t5", "story\t" + "long " * 20)

    def test_deep_values_stay_in_the_panel_and_unset_ones_are_folded(self):
        self.browser.open(self.report("deep", worlds.deep(12)), "#object=it")
        text = self.browser.text("#panel")
        self.assertIn("leaf\tfound", text)
        self.assertNotIn("spare", text)
        self.assertTrue(self.browser.run(
            "(panel => panel.scrollWidth <= panel.clientWidth)(document.querySelector('#panel'))"))
        self.browser.click("#panel .record button")
        self.assert_shows("#panel", "spare\tnot set")

    def test_a_search_of_values_looks_only_at_tags_fields_and_components(self):
        self.browser.open(self.keep)
        self.assertEqual(self.found_in_values("false"), [])
        self.assertEqual(self.found_in_values("elite"), ["boss"])
        self.assertEqual(self.found_in_values("4321"), ["boss", "grunt"])

    def test_the_page_grows_with_what_objects_share_and_not_with_how_many_share_it(self):
        small, large = (self.report(f"shared{n}", worlds.sharing(n)) for n in (300, 3000))
        empty = self.report("void", {"world.yaml": "world: void"}).stat().st_size
        self.assertLess(large.stat().st_size - empty, 12 * (small.stat().st_size - empty))
        self.browser.open(large, "#object=o2999")
        self.assert_shows("#panel", "numbers\t[0, 1, 2, 3", "and 2,900 more", "text\t0 1 2 3")


if __name__ == "__main__":
    unittest.main()
