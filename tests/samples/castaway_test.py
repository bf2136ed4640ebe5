import json
import shutil
import subprocess
import time
import unittest

from playing import SAMPLE, SOURCES, WORLDBAKE, PlayTest

TO_THE_CAVE = ("Up 1100", "E", "Up 60", "E")


class Castaway(PlayTest):
    def start_on_the_built_world(self):
        if not (self.folder / "baked").exists():
            (self.folder / "baked").symlink_to(SAMPLE.parent / "baked")
        self.start()

    def test_the_island_is_ten_times_its_budget(self):
        facts = json.loads(self.worldbake("inspect", SAMPLE.parent / "baked", "--json"))
        budget = json.loads(self.worldbake("budget", SAMPLE.parent / "baked", "--json"))
        self.assertGreater(facts["memory_bytes"],
                           10 * (budget["budget_bytes"] + budget["gpu_budget_bytes"]))

    def test_no_texture_takes_room_in_the_buffer(self):
        resources = json.loads(self.worldbake("dump", SAMPLE.parent / "baked"))["resources"]
        self.assertEqual({each["memory"] for each in resources}, {"gpu"})

    def test_a_chest_gives_its_gold_once_even_after_it_was_unloaded(self):
        self.start_on_the_built_world()
        self.assertEqual(self.play("Right 40", "E"), "island 60,0; 5 gold; You find 5 gold.")
        self.play("Left 20", "Up 400", "Down 400", "Right 40")
        self.assertEqual(self.play("E"), "island 60,0; 5 gold; It is empty.")

    def test_the_sea_stops_the_player(self):
        self.start_on_the_built_world()
        shore = self.play("Down 100")
        self.assertRegex(shore, r"^island 0,1?\d\d;")
        self.assertEqual(self.play("Down 100"), shore)

    def test_the_tunnel_leads_to_the_cave_and_back(self):
        self.start_on_the_built_world()
        self.assertRegex(self.play("Up 1100", "E"), "^tunnel 0,0;")
        self.assertRegex(self.play("Up 60", "E"), "^cave 0,0;")
        self.assertRegex(self.play("Up 220", "E"), "500 gold; You find 500 gold.")
        self.assertRegex(self.play("Down 240", "E", "Up 60", "E"), "^island 0,-2990; 500 gold")

    def test_a_save_carries_over_to_the_next_run(self):
        self.start_on_the_built_world()
        self.assertRegex(self.play("F9"), "^island 0,0; 0 gold; castaway.save: ")
        self.play(*TO_THE_CAVE, "Up 220", "E")
        self.assertEqual(self.play("F5"), "cave 0,-615; 500 gold; Saved.")
        self.start_on_the_built_world()
        self.assertEqual(self.play("F9"), "cave 0,-615; 500 gold; Loaded.")
        self.assertRegex(self.play("E"), "500 gold; It is empty.")

    def test_the_dog_follows_across_the_island_into_the_cave_and_through_a_save(self):
        self.start_on_the_built_world()
        self.assertRegex(self.play("Up 1100", "Q"), "^island 0,-30.*at your heel in the island.$")
        self.assertRegex(self.play("E", "Up 60", "Q"), "at your heel in the tunnel.$")
        self.assertRegex(self.play("E", "Up 220", "Q"), "at your heel in the cave.$")
        self.play("F5")
        self.start_on_the_built_world()
        self.assertRegex(self.play("F9", "Q"), "^cave 0,-615.*at your heel in the cave.$")
        self.assertRegex(self.play("Down 240", "E", "Up 60", "E", "Down 900", "Q"),
                         "at your heel in the island.$")

    def test_loading_in_the_tunnel_goes_back_and_shuts_chests_again(self):
        self.start_on_the_built_world()
        self.play("F5", "Right 40", "E", "Left 20", "Up 1100")
        self.assertRegex(self.play("E"), "^tunnel 0,0; 5 gold")
        self.assertEqual(self.play("F9"), "island 0,0; 0 gold; Loaded.")
        self.assertRegex(self.play("Right 40", "E"), "5 gold; You find 5 gold.")

    def test_the_overlay_shows_chunks_arriving_and_leaving(self):
        def events_shown():
            color_at = self.look()
            panel = {color_at(x, y) for x in range(490, 640) for y in range(360)}
            return [name for name, color in (("arrival", "78ec78"), ("leaving", "ff9058"))
                    if color in panel]
        self.start_on_the_built_world()
        self.assertEqual(events_shown(), ["arrival"])
        self.play("Up 300")
        self.assertEqual(events_shown(), ["arrival", "leaving"])
        self.play("F1")
        self.assertEqual(events_shown(), [])

    def start_under_watch(self):
        shutil.copytree(SAMPLE.parent / "world", self.folder / "world")
        shutil.copytree(SOURCES / "castaway" / "world", self.folder / "world" / "edited")
        root = self.folder / "world" / "world.yaml"
        root.write_text(json.dumps({**json.loads(root.read_text()), "include": "*/*.yaml"}))
        watcher = subprocess.Popen(
            [WORLDBAKE, "bake", "world", "-o", "baked", "--watch", "--no-cache"],
            cwd=self.folder, text=True, stdout=subprocess.PIPE)
        self.addCleanup(watcher.communicate)
        self.addCleanup(watcher.terminate)
        self.assertRegex(watcher.stdout.readline(), "^Baked castaway")
        self.start()

    def test_an_edit_under_watch_appears_and_nothing_is_lost(self):
        self.start_under_watch()
        self.play("Right 40", "E", "Left 20")
        before = self.look()(244, 200)
        with open(self.folder / "world" / "edited" / "island.yaml", "a") as file:
            file.write("  - {id: gift, type: Chest, position: [0, 28], fields: {gold: 77}}\n")
        deadline = time.monotonic() + 120
        while "baked again" not in self.play("wait 30") and time.monotonic() < deadline:
            time.sleep(0.05)
        self.assertEqual(self.play("wait"), "island 0,0; 5 gold; The world was baked again.")
        self.assertNotEqual(self.look()(244, 200), before)
        self.assertEqual(self.play("E"), "island 0,0; 82 gold; You find 77 gold.")
        self.assertRegex(self.play("Right 40", "E"), "82 gold; It is empty.")

    def test_it_names_what_is_wrong(self):
        self.assertIn("manifest", self.refusal())
        (self.folder / "baked").symlink_to(SAMPLE.parent / "baked")
        self.assertIn("'Jump 3' is not KEY", self.refusal(script="Jump 3\n"))


if __name__ == "__main__":
    unittest.main()
