import json
import sys
import unittest

from playing import HEADLESS, SAMPLE, SOURCES, PlayTest

sys.path.append(str(SOURCES / "sdl_common"))
from gltf_writer import Gltf  # noqa: E402
from indexed_png import write_png  # noqa: E402

# Mesa keeps some memory until the program ends.
HEADLESS.update(SDL_VIDEODRIVER="offscreen", LIBGL_ALWAYS_SOFTWARE="1",
                ASAN_OPTIONS="detect_leaks=0")

RED, GREEN, BLUE, WHITE = COLORS = ["ff0000", "00ff00", "0000ff", "ffffff"]
SKY = "99ccff"
NO_ERROR = "OpenGL error 0"
ISLAND = SAMPLE.parent / "baked"
SQUARE = [(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]


class Viewer3d(PlayTest):
    def setUp(self):
        super().setUp()
        self.model = Gltf()
        # This sees 5 units each way from the middle of the plane z = 0.
        lens = self.model.add("cameras", type="perspective",
                              perspective={"yfov": 0.9273, "znear": 0.1})
        self.model.add("nodes", camera=lens, translation=[0, 0, 10])

    def unlit(self, color=(1, 1, 1, 1), pbr=(), **more):
        return self.model.add("materials", extensions={"KHR_materials_unlit": {}},
                              pbrMetallicRoughness={"baseColorFactor": color, **dict(pbr)}, **more)

    def picture(self, name, colors):
        """A texture with a colour for each quarter."""
        write_png(self.folder / name,
                  [bytes(y // 16 * 2 + x // 16 for x in range(32)) for y in range(32)], colors)
        return {"index": self.model.add("textures", source=self.model.add("images", uri=name))}

    def square(self, material, x, y=0, z=0, **more):
        return self.model.add("nodes", mesh=self.model.quads(SQUARE, material),
                              translation=[x, y, z], **more)

    def show(self, options="memory: gpu", more=""):
        self.model.write(self.folder / "scene.gltf")
        (self.folder / "world.yaml").write_text(
            "world: w\ninclude: scene.gltf\n"
            f"resource_rules: [{{files: '**', kind: texture, {options}}}]\n{more}")
        self.worldbake("bake", ".", "-o", "baked", "--no-cache", "--werror")
        self.start()
        self.assertTrue(self.play("C").endswith(NO_ERROR))

    def colors_at(self, *places):
        color_at = self.look()
        return [color_at(round(480 + 54 * x), round(270 - 54 * y)) for x, y in places]

    def test_a_texture_is_upright_in_every_colour_format(self):
        self.square(self.unlit(pbr={"baseColorTexture": self.picture("a.png", COLORS)}), 0)
        for name in ("rgba8", "bc1", "bc3", "bc7", "astc4x4", "astc8x8", "rgba16"):
            for memory in ("gpu", "cpu") if name == "rgba8" else ("gpu",):
                self.show(f"format: {name}, memory: {memory}")
                found = self.colors_at((-.5, .5), (.5, .5), (-.5, -.5), (.5, -.5), (2, 0))
                for color, wanted in zip(found, COLORS + [SKY]):
                    for one, other in zip(bytes.fromhex(color), bytes.fromhex(wanted)):
                        self.assertAlmostEqual(one, other, delta=2, msg=name)

    def test_alpha_modes_sides_and_hiding(self):
        holed = {"baseColorTexture": self.picture("a.png", [RED + "00"] + COLORS[1:])}
        self.square(self.unlit(pbr=holed, alphaMode="MASK"), -6)
        self.square(self.unlit(pbr=holed), -3)
        self.square(self.unlit((1, 0, 0, 0.5), alphaMode="BLEND"), 0, z=0.1)
        self.square(self.unlit((0, 0, 0, 1)), 0)
        self.square(self.unlit(), 3, rotation=[0, 1, 0, 0])
        self.square(self.unlit(doubleSided=True), 6, rotation=[0, 1, 0, 0])
        self.square(self.unlit(), 0, 3, scale=[-1, 1, 1])
        self.square(self.unlit(), 0, -3, extensions={"KHR_node_visibility": {"visible": False}})
        self.show()
        self.assertEqual(self.colors_at((-6.5, .5), (-5.5, .5), (-3.5, .5)), [SKY, GREEN, RED])
        self.assertIn(self.colors_at((0, 0))[0], ("7f0000", "800000"))
        self.assertEqual(self.colors_at((3, 0), (6, 0), (0, 3), (0, -3)), [SKY, WHITE, WHITE, SKY])

    def test_the_scenes_sun_lights_what_faces_it(self):
        self.model.root["extensions"] = {
            "KHR_lights_punctual": {"lights": [{"type": "directional"}]}}
        self.model.add("nodes", rotation=[0, 0.7071068, 0, 0.7071068],
                       extensions={"KHR_lights_punctual": {"light": 0}})
        clay = self.model.add("materials", pbrMetallicRoughness={"metallicFactor": 0})
        for x, turn in ((-3, 0.3826834), (3, -0.3826834)):
            self.square(clay, x, rotation=[0, turn, 0, 0.9238795])
        self.show()
        lit, shaded = (int(color[:2], 16) for color in self.colors_at((-3, 0), (3, 0)))
        self.assertGreater(lit, shaded + 60)

    def test_nodes_joints_and_morph_targets_move(self):
        model, white = self.model, self.unlit()
        rigid = self.square(white, -4, 3)
        joint = model.add("nodes", translation=[-4, 0, 0])
        model.add("nodes", skin=model.add("skins", joints=[joint]), translation=[0, 50, 0],
                  mesh=model.quads(SQUARE, white, JOINTS_0=model.numbers([(0,) * 4] * 4, "H"),
                                   WEIGHTS_0=model.numbers([(1, 0, 0, 0)] * 4)))
        morphed = model.add("nodes", translation=[-4, -3, 0],
                            mesh=model.quads(SQUARE, white, [[(16, 0, 0)] * 4]))
        model.clip("Slide", 2, [(rigid, "translation", [(-4, 3, 0), (12, 3, 0)]),
                                (joint, "translation", [(-4, 0, 0), (12, 0, 0)]),
                                (morphed, "weights", [(0,), (1,)])])
        self.show()
        places = [(x, y) for x in (-4, 4) for y in (3, 0, -3)]
        self.assertEqual(self.colors_at(*places), [WHITE] * 3 + [SKY] * 3)
        self.play("wait 59")
        self.assertEqual(self.colors_at(*places), [SKY] * 3 + [WHITE] * 3)

    def test_uploads_come_and_go_with_the_cells(self):
        self.square(self.unlit(pbr={"baseColorTexture": self.picture("a.png", COLORS)}), 0)
        self.show(more="level: scene\nlayers: {main: {cell_size: 8, load_distance: 8}}")
        self.assertIn("scene; 1 meshes, 1 textures, 2 triangles", self.play("wait"))
        self.assertIn("scene; 0 meshes, 0 textures", self.play("Up 900"))
        self.assertIn("scene; 1 meshes, 1 textures", self.play("Down 900"))

    def test_the_island_is_drawn_to_the_horizon_from_the_ground_and_from_the_air(self):
        self.start(ISLAND)
        for line in ("wait", "X 200"):
            said = self.play(line)
            self.assertTrue(said.endswith(NO_ERROR))
            self.assertLess(int(said.split(", ")[2].split()[0]), 1_500_000)
            color_at = self.look()
            red, green, blue = bytes.fromhex(color_at(100, 500))
            self.assertGreater(green, max(red, blue))
            self.assertEqual(max(bytes.fromhex(color_at(900, 9))), int(color_at(900, 9)[4:], 16))

    def test_the_island_has_a_million_copies_and_no_late_chunk_at_a_run(self):
        dump = json.loads(self.worldbake("dump", ISLAND, "--type", "wb.Instances"))
        self.assertGreater(sum(each["fields"]["count"] for each in dump["objects"]), 1_000_000)
        walk = json.loads(self.worldbake(
            "simulate", ISLAND, "--level", "main", "--path", "1405,0,2915 2150,0,1500",
            "--speed", "8", "--read-rate", "2MB", "--json"))
        self.assertEqual(walk["late"], [])
        self.assertGreater(walk["loads"], 300)


if __name__ == "__main__":
    unittest.main()
