import json
import sys
import unittest

from playing import SAMPLE, SOURCES, PlayTest

sys.path.append(str(SOURCES / "sdl_common"))
from indexed_png import write_png  # noqa: E402

RED, GREEN, BLUE, WHITE = COLORS = ["ff0000", "00ff00", "0000ff", "ffffff"]
NOTHING = "181a22"
FLIP_X, FLIP_Y, DIAGONAL = 1 << 31, 1 << 30, 1 << 29


def quarters(color_at, left, top):
    return [color_at(left + x, top + y) for y in (8, 24) for x in (8, 24)]


class Viewer(PlayTest):
    def show(self, name, text, options=()):
        """Bakes a file whose one tile is 32 pixels square, with a colour for each quarter."""
        write_png(self.folder / "tile.png",
                  [bytes(y // 16 * 2 + x // 16 for x in range(32)) for y in range(32)], COLORS)
        (self.folder / name).write_text(text)
        self.worldbake("bake", name, "-o", "baked", "--no-cache", *options)
        self.start()
        return self.look()

    def show_map(self, orientation, columns, rows, gids, objects=""):
        return self.show("map.tmx", f"""
            <map orientation="{orientation}" width="{columns}" height="{rows}"
                 tilewidth="{64 if orientation == "isometric" else 32}" tileheight="32">
             <tileset firstgid="1" name="t" tilewidth="32" tileheight="32"
                      tilecount="1" columns="1">
              <image source="tile.png"/>
             </tileset>
             <layer width="{columns}" height="{rows}">
              <data encoding="csv">{",".join(map(str, gids))}</data>
             </layer>
             <objectgroup>{objects}</objectgroup>
            </map>""".strip())

    def test_maps_stream_in_and_out_along_a_walk(self):
        self.start(SAMPLE.parent / "baked")
        self.assertEqual(self.play("wait"), "islets 160,160; 2 of 8 chunks")
        self.assertEqual(self.play("Right 320"), "islets 1440,160; 3 of 8 chunks")
        self.assertIn(self.look()(320, 260), ("88c45c", "7cb854"))
        self.assertEqual(self.play("Down 200"), "islets 1440,960; 0 of 8 chunks")
        self.assertEqual(self.look()(320, 260), NOTHING)
        self.assertEqual(self.play("Tab"), "islets 480,160; 3 of 8 chunks")

    def test_tiles_are_flipped_as_tiled_does(self):
        expected = {
            0: [RED, GREEN, BLUE, WHITE],
            FLIP_X: [GREEN, RED, WHITE, BLUE],
            FLIP_Y: [BLUE, WHITE, RED, GREEN],
            DIAGONAL: [RED, BLUE, GREEN, WHITE],
            DIAGONAL | FLIP_X: [BLUE, RED, WHITE, GREEN],
            DIAGONAL | FLIP_Y: [GREEN, WHITE, RED, BLUE],
        }
        color_at = self.show_map("orthogonal", 6, 1, [1 | flips for flips in expected])
        self.assertEqual([quarters(color_at, 224 + 32 * column, 164) for column in range(6)],
                         list(expected.values()))

    def test_a_tilesets_clear_colour_is_left_out_wherever_its_image_is(self):
        self.show_map("orthogonal", 1, 1, [1])
        text = (self.folder / "map.tmx").read_text().replace("<image", f'<image trans="{GREEN}"')
        (self.folder / "map.tmx").write_text(text)
        for memory in ("cpu", "gpu"):
            color_at = self.show("w.yaml", "world: w\ninclude: map.tmx\nresource_rules: "
                                 f"[{{files: tile.png, kind: texture, memory: {memory}}}]",
                                 options=["--force"])
            self.assertEqual(quarters(color_at, 304, 164), [RED, NOTHING, BLUE, WHITE], memory)

    def test_an_isometric_map_is_projected(self):
        color_at = self.show_map("isometric", 2, 2, [0, 0, 1, 0])
        self.assertEqual(quarters(color_at, 256, 164), COLORS)

    def test_objects_are_drawn_as_tiles_or_outlines(self):
        color_at = self.show_map("orthogonal", 4, 2, [0] * 8, """
            <object id="1" gid="1" x="0" y="0" width="32" height="32" rotation="90"/>
            <object id="2" x="96" y="0" width="20" height="20"/>""")
        self.assertEqual(quarters(color_at, 256, 148), [BLUE, RED, WHITE, GREEN])
        self.assertNotEqual(color_at(352, 158), NOTHING)
        self.assertEqual(color_at(362, 158), NOTHING)

    def show_ldtk(self, level=None, layer=None, definition=None, entity=None):
        """Bakes a level of 4 by 1 cells. The arguments replace keys of its parts."""
        layer = {"__identifier": "Floor", "__type": "Tiles", "__cWid": 4, "__cHei": 1,
                 "__gridSize": 32, "__opacity": 1, "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0,
                 "__tilesetDefUid": 1, "layerDefUid": 2, "visible": True, "intGridCsv": [],
                 "entityInstances": [], "autoLayerTiles": [],
                 "gridTiles": [{"px": [0, 0], "src": [0, 0], "f": 1, "t": 0}], **(layer or {})}
        tileset = {"uid": 1, "identifier": "Tiles", "relPath": "tile.png", "pxWid": 32, "pxHei": 32,
                   "__cWid": 1, "__cHei": 1, "tileGridSize": 32, "spacing": 0, "padding": 0}
        return self.show("hall.ldtk", json.dumps({
            "jsonVersion": "1.5.3", "worldLayout": "Free",
            "defs": {"tilesets": [tileset], "layers": [{"uid": 2, **(definition or {})}],
                     "entities": [{"uid": 3, **(entity or {})}], "enums": []},
            "levels": [{"identifier": "Hall", "iid": "hall", "worldX": 640, "worldY": 0,
                        "pxWid": 128, "pxHei": 32, "fieldInstances": [],
                        "layerInstances": [layer], **(level or {})}]}))

    def test_an_ldtk_level_is_drawn(self):
        color_at = self.show_ldtk()
        self.assertEqual(self.play("wait"), "hall 704,16; 1 of 1 chunks")
        self.assertEqual(quarters(color_at, 256, 164), [GREEN, RED, WHITE, BLUE])

    def test_an_ldtk_background_is_placed_and_a_tile_keeps_its_pivot(self):
        color_at = self.show_ldtk(
            level={"bgRelPath": "tile.png",
                   "__bgPos": {"topLeftPx": [96, 0], "scale": [2, 2], "cropRect": [0, 16, 16, 16]}},
            layer={"__gridSize": 16}, definition={"tilePivotX": 1, "tilePivotY": 0})
        self.assertEqual(quarters(color_at, 352, 164), [BLUE] * 4)
        self.assertEqual(quarters(color_at, 240, 164), [GREEN, RED, WHITE, BLUE])

    def test_a_sprite_fills_its_entity_as_its_mode_says(self):
        hero = {"__identifier": "Hero", "iid": "hero", "defUid": 3, "px": [0, 0], "width": 64,
                "height": 32, "__tile": {"tilesetUid": 1, "x": 0, "y": 0, "w": 32, "h": 32}}
        for mode, expected in {"Stretch": [GREEN, GREEN, WHITE, WHITE], "Repeat": COLORS,
                               "FitInside": [NOTHING] * 4, "Cover": [GREEN] * 4}.items():
            color_at = self.show_ldtk(layer={"gridTiles": [], "entityInstances": [hero]},
                                      entity={"tileRenderMode": mode})
            self.assertEqual(quarters(color_at, 288, 164), expected, mode)

    def test_an_image_layer_repeats_blends_and_lags_behind(self):
        color_at = self.show("map.tmx", f"""
            <map width="4" height="1" tilewidth="32" tileheight="32" parallaxoriginx="32"
                 backgroundcolor="#000080">
             <imagelayer repeatx="1" parallaxx="0.5" mode="add">
              <image source="tile.png" trans="{WHITE}"/>
             </imagelayer>
            </map>""".strip())
        self.assertEqual(quarters(color_at, 336, 164), ["ff0080", "00ff80", BLUE, "000080"])

    def test_objects_are_drawn_in_their_layers_order(self):
        objects = """<object id="1" gid="1" x="0" y="40" width="32" height="32"/>
                     <object id="2" gid="1" x="0" y="24" width="32" height="32"/>"""
        self.assertEqual(self.show_map("orthogonal", 4, 2, [0] * 8, objects)(264, 164), RED)
        text = (self.folder / "map.tmx").read_text()
        by_index = text.replace("<objectgroup", '<objectgroup draworder="index"')
        self.assertEqual(self.show("map.tmx", by_index)(264, 164), BLUE)

    def test_it_names_what_is_wrong(self):
        self.assertIn("nowhere", self.refusal(SAMPLE.parent / "baked", "nowhere"))
        self.worldbake("bake", SOURCES / "harbor" / "world", "-o", "baked", "--no-cache")
        self.assertIn("has no Tiled map or LDtk level", self.refusal())


if __name__ == "__main__":
    unittest.main()
