"""The worlds that the report is tested on. Each function gives a world's files."""

import json
import struct

VALLEY = """
world: valley
settings: {budget: 4MiB}
resources:
  song: {kind: raw, file: song.bin}
  bark: {kind: raw, file: bark.bin}
  font: {kind: raw, file: font.bin, resident: true}
types:
  Tree: {fields: {bark: {type: resource<raw>, default: bark}}}
  Lever: {fields: {opens: {type: ref, hard: true}, serial: u64, note: string}}
  Gate: {fields: {guard: optional<prefab>}}
  Bat: {}
prefabs:
  watcher: {type: Bat}
layers:
  main: {cell_size: 32, load_distance: 20}
  night: {enabled: false}
chunks:
  cave: {resources: [song], objects: [{id: bat, type: Bat, position: [10, -20, 10]}]}
  attic: {objects: [{id: moth, type: Bat, position: [14, 30, 14]}]}
  vault: {objects: [{id: gate, type: Gate, position: [150, 0, 90], fields: {guard: watcher}}]}
regions:
  cave_mouth: {box: {min: [0, -30, 0], max: [40, -10, 30]}, load: [cave]}
  loft: {sphere: {center: [14, 30, 14], radius: 25}, load: [attic]}
  yard: {polygon: [[120, 60], [170, 70], [150, 110]], load: [vault]}
objects:
  - {id: owl, type: Bat, layer: night, position: [100, 0, 20]}
  - id: lever
    type: Lever
    position: [70, 0, 50]
    fields: {opens: gate, serial: 18446744073709551615, note: rusted solid}
  - {id: oak, type: Tree, position: [5, 0, 5]}
  - {id: oak_sapling, type: Tree, position: [40, 0, 5]}
  - {type: Tree, position: [-10, 0, 40]}
---
level: hut
airlock: true
objects: [{id: stool, type: Bat}]
"""

KEEP = """
world: keep
settings: {budget: 2MiB, traveller_size: 64KiB, max_spawned: 16}
resources:
  hud: {kind: raw, file: hud.bin, resident: true}
structs:
  Health: {fields: {points: {type: i32, default: 4321}}}
types:
  Prop: {fields: {mesh: optional<resource<raw>>}}
  Nest: {fields: {hatches: prefab}}
  Orc:
    components: {Health: {}}
    fields:
      mesh: {type: resource<raw>, default: orc.bin}
      home: optional<ref>
      note: {type: string, default: hud}
      label: {type: string, default: "field:mill"}
prefabs:
  grunt: {type: Orc}
---
level: field
layers:
  main: {cell_size: 100, load_distance: 20}
  night: {cell_size: 100, load_distance: 20, enabled: false}
objects:
  - {id: ghost, type: Prop, layer: night, position: [30, 0, 30], fields: {mesh: ghost.bin}}
  - {id: mill, type: Prop, position: [660, 0, 70], fields: {mesh: mill.bin}}
  - {id: boss, prefab: grunt, position: [630, 0, 20], tags: [elite], fields: {home: mill}}
  - {id: nest, type: Nest, position: [350, 0, 250], fields: {hatches: grunt}}
---
level: tower
chunks:
  cellar: {objects: [{id: barrel, type: Prop, position: [5, -8, 5]}]}
  hall:
    objects:
      - {id: table, type: Prop, position: [2, 1, 2], fields: {mesh: table.bin}}
      - {id: chair, type: Prop, position: [50, 1, 18]}
  belfry:
    objects:
      - {id: bell, type: Prop, position: [4, 25, 4], fields: {mesh: bell.bin}}
      - {id: top, type: Prop, position: [16, 25, 16], fields: {mesh: anvil.bin}}
regions:
  down: {box: {min: [0, -10, 0], max: [60, -3, 20]}, load: [cellar]}
  ground: {box: {min: [0, 0, 0], max: [60, 8, 20]}, load: [hall]}
  top: {box: {min: [0, 20, 0], max: [20, 30, 20]}, load: [belfry]}
"""

BRIDGE = """
world: bridge
types: {Bridge: {}}
layers: {night: {cell_size: 32, load_distance: 20, enabled: true}}
objects: [{id: bridge, type: Bridge, layer: night, position: [5, 0, 5], radius: 500}]
"""

KINDS = """
world: kinds
enums: {Mood: [sad, glad]}
flags: {Skills: [swim, dig, fly]}
types:
  Base: {fields: {inherited: {type: u8, default: 3}}}
  Thing:
    extends: Base
    fields: {least: i64, far: f32, tenth: f32, way: vec3, tint: color, mood: Mood, can: Skills,
             maybe: optional<i32>, notes: map<string>, gaps: list<optional<i32>>, story: string}
objects:
  - id: it
    type: Thing
    tags: [red, big]
    fields: {least: -9223372036854775808, far: .inf, tenth: 0.1, way: [1, 2, 3], tint: "#f80",
             mood: glad, can: [swim, fly], maybe: 7, notes: {"10": a, "2": b}, gaps: [null, 5],
             story: "STORY"}
"""

MARKUP = "<img src=x onerror=window.hacked=1><!--<script>&amp;\"'`${1}\u2028"
CLOSER = "</script><script>window.hacked=1</script><!-- data -->"


def valley():
    return {"world.yaml": VALLEY, "song.bin": "s" * 900_000, "bark.bin": "b" * 50_000,
            "font.bin": "f" * 100}


def keep():
    """The size of hud.bin is a tie to round, and the two files in the belfry are of one size."""
    sizes = {"hud": 1280, "orc": 40_000, "ghost": 500_000, "mill": 150_000, "table": 20_000,
             "bell": 200_000, "anvil": 200_000}
    return {"world.yaml": KEEP, **{f"{name}.bin": name[0] * size for name, size in sizes.items()}}


def kinds():
    return {"world.yaml": KINDS.replace("STORY", "long " * 20)}


def as_files(world):
    return {"world.yaml": json.dumps(world)}


def named(level, ids):
    return as_files({"world": "named", "level": level, "types": {"Thing": {}}, "objects": [
        {"id": name, "type": "Thing", "position": [x, 0, 0]} for x, name in enumerate(ids)]})


def deep(depth):
    structs, value = {"S0": {"fields": {"leaf": "string"}}}, {"leaf": "found"}
    for step in range(depth):
        structs[f"S{step + 1}"] = {
            "fields": {"somethingWithinIt": f"S{step}", "spare": "optional<i32>"}}
        value = {"somethingWithinIt": value}
    return as_files({"world": "deep", "structs": structs,
                     "types": {"Thing": {"fields": {"root": f"S{depth}"}}},
                     "objects": [{"id": "it", "type": "Thing", "fields": {"root": value}}]})


def sharing(count):
    """That many objects in ten cells, which share lists and a text of that many items."""
    numbers = list(range(count))
    fields = {"numbers": {"type": "list<i32>", "default": numbers},
              "words": {"type": "list<string>", "default": [f"w{n}" for n in numbers]},
              "text": {"type": "string", "default": " ".join(map(str, numbers))}}
    return as_files({
        "world": "sharing", "types": {"Thing": {"fields": fields}},
        "layers": {"main": {"cell_size": 10}},
        "objects": [{"id": f"o{n}", "type": "Thing", "position": [n % 100, 0, 0]}
                    for n in numbers]})


def scattered(rng):
    """Cells, and regions of every shape, that overlap by chance. The layer `far` is apart."""
    def point():
        return [rng.randint(0, 200), rng.randint(-30, 30), rng.randint(0, 200)]

    def load():
        return {"type": "Load", "position": point(), "fields": {"text": "x" * rng.randint(1, 9000)}}

    def shape(number):
        x, y, z = point()
        return [{"sphere": {"center": [x, y, z], "radius": rng.randint(10, 50)}},
                {"box": {"min": [x, y, z], "max": [x + 50, y + 9, z + 30]}},
                {"polygon": [[x, z], [x + 60, z + 10], [x + 20, z + 50]]}][number % 3]

    return as_files({
        "world": "scattered", "types": {"Load": {"fields": {"text": "string"}}, "Mote": {}},
        "layers": {"main": {"cell_size": 40, "load_distance": 25},
                   "far": {"cell_size": 40, "enabled": False}},
        "chunks": {f"c{n}": {"objects": [load()]} for n in range(18)},
        "regions": {f"r{n}": {**shape(n), "load": [f"c{n}"]} for n in range(18)},
        "objects": [*(load() for _ in range(25)),
                    {"type": "Mote", "layer": "far", "position": [900, 0, 900]}]})


def hostile():
    thing = {"type": "Thing", "tags": [CLOSER], "position": [5, 0, 5],
             "fields": {"text": CLOSER, "notes": {CLOSER: "javascript:window.hacked=1"},
                        "file": CLOSER}}
    world = {
        "world": CLOSER, "level": MARKUP,
        "types": {"Thing": {"fields": {"text": "string", "notes": "map<string>",
                                       "file": "resource<raw>"}}},
        "resources": {CLOSER: {"kind": "raw", "file": "a.bin"}},
        "chunks": {MARKUP: {"objects": [{"id": MARKUP, **thing}, {"id": "__proto__", **thing}]}},
        "regions": {CLOSER: {"sphere": {"center": [0, 0, 0], "radius": 50}, "load": [MARKUP]}},
    }
    return {"world.yaml": json.dumps(world), "a.bin": "a"}


def crowd(side):
    lines = ["world: crowd", "types: {Weed: {}, Rose: {}}", "layers: {main: {cell_size: 64}}",
             "objects:", "- {id: rose, type: Rose, position: [70.5, 0, 70.5]}"]
    lines += [f"- {{type: Weed, position: [{x}, 0, {z}]}}"
              for x in range(side) for z in range(side)]
    return {"world.yaml": "\n".join(lines)}


def tiled():
    """Two tiles: one that is red on its left and blue on its right, and the same one flipped."""
    row = bytes([0, 0, 255]) * 8 + bytes([255, 0, 0]) * 8
    tileset = {"firstgid": 1, "name": "tiles", "image": "tiles.tga", "columns": 1, "tilecount": 1,
               "imagewidth": 16, "imageheight": 16, "tilewidth": 16, "tileheight": 16}
    layer = {"type": "tilelayer", "name": "ground", "width": 2, "height": 1,
             "data": [1, 0x80000001]}
    town = {"type": "map", "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 16,
            "tileheight": 16, "tilesets": [tileset], "layers": [layer]}
    return {"world.yaml": "world: town\ninclude: [town.tmj]", "town.tmj": json.dumps(town),
            "tiles.tga": struct.pack("<3B5x4H2B", 0, 0, 2, 0, 0, 16, 16, 24, 32) + row * 16}


def gallery():
    return {"world.yaml": """
world: gallery
settings: {gpu_budget: 1MiB, max_travellers: 0}
types: {T: {fields: {art: list<resource<raw>>}}}
resource_rules: [{files: "*.tex", kind: raw, memory: gpu}]
resources: {film: {kind: raw, file: film.bin, load: in_pieces}}
chunks: {credits: {load: on_demand, objects: [{type: T}]}}
layers: {main: {cell_size: 10, load_distance: 1}}
objects:
  - {type: T, position: [5, 0, 5], fields: {art: [small.tex]}}
  - {type: T, position: [95, 0, 5], fields: {art: [large.tex, copy.tex]}}
""", "small.tex": "s" * 1000, "large.tex": "l" * 9000, "copy.tex": "l" * 9000, "film.bin": "film"}


def ridge():
    """It runs from north to south, and has a strip of wood on its western side."""
    return {"h.r16": b"\0\0\xff\xff\0\0" * 3, "world.yaml": """world: ridge
types: {Tree: {}}
prefabs: {pine: {type: Tree}}
terrain: {ground: {heights: h.r16, size: 128, height: 40}}
scatter: {wood: {prefab: pine, on: ground, area: {min: [0, 0], max: [64, 128]}, density: 64}}"""}
