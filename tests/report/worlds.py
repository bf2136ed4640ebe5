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

MARKUP = "<img src=x onerror=window.hacked=1><!--<script>&amp;\"'`${1}\u2028"
CLOSER = "</script><script>window.hacked=1</script><!-- data -->"


def valley():
    return {"world.yaml": VALLEY, "song.bin": "s" * 900_000, "bark.bin": "b" * 50_000,
            "font.bin": "f" * 100}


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
