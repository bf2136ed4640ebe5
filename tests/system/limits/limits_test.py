"""Each limit in the docs: an input at it bakes, and one just past it is refused under a memory cap.

An input at a limit of a gibibyte takes a while, so those run only with WORLDBAKE_THOROUGH.
"""

import json
import os
import resource
import struct
import subprocess
import tempfile
import unittest
import zlib
from base64 import b64encode
from pathlib import Path

GIB = 1 << 30
CAP = GIB


def joined(count, piece):
    return "".join(piece.format(index, index + 1) for index in range(count))


def world(text, **others):
    return {"world.yaml": "world: w\n" + text, **others}


def resource_in(kind, name, content, options=""):
    return world(f"resources: {{r: {{kind: {kind}, file: {name}, resident: true, {options}}}}}",
                 **{name: content})


def tmx(content, attributes=""):
    return {"m.tmx": f'<map tilewidth="1" tileheight="1" {attributes}>{content}</map>'}


def properties(content):
    return f"<properties>{content}</properties>"


def objects(content):
    return tmx(f"<objectgroup>{content}</objectgroup>")


def structs(count, fields, first="n: {type: f64, default: 0}"):
    """S1 to S{count}, each with these fields of the one before."""
    return f"structs:\n  S0: {{fields: {{{first}}}}}\n" + "".join(
        f"  S{index + 1}: {{fields: {{{fields.replace('@', f'S{index}')}}}}}\n"
        for index in range(count))


def prefabs(depth, children):
    return "types: {T: {}}\nprefabs:\n  p0: {type: T}\n" + joined(
        depth, "  p{1}: {{type: T, children: [" + children + "]}}\n")


def aliases(count):
    """Has 1,000 nodes for each of `count`, and about 2,000 more."""
    return world(f"x-a: &a [{'1, ' * 999}]\nx-b: [{'*a, ' * count}]")


def object_of(size):
    """Its lists take `size` MiB."""
    return world(structs(17, "a: @, b: @") + "types: {T: {fields: {s: list<S17>}}}\n"
                 f"objects: [{{type: T, fields: {{s: [{'{}, ' * size}]}}}}]")


def tile_layer(height):
    data = b64encode(zlib.compress(bytes(4 * 8192 * min(height, 8192)), 1)).decode()
    return tmx(f'<layer width="8192" height="{height}">'
               f'<data encoding="base64" compression="zlib">{data}</data></layer>')


def blocks(count):
    chunks = "".join(f'<chunk x="{32 * index}" width="1" height="1">1</chunk>'
                     for index in range(count))
    return tmx('<tileset firstgid="1"/>' f'<layer><data encoding="csv">{chunks}</data></layer>')


def classes(depth, members):
    """The map is of a class that holds classes `depth` deep."""
    types = [{"name": f"C{index}", "type": "class",
              "members": [{"name": name, "type": "class", "propertyType": f"C{index + 1}"}
                          for name in members]} for index in range(depth)]
    return {**tmx("", 'class="C0"'), "p.tiled-project": json.dumps({"propertyTypes": types})}


def listed(count):
    return {"m.tmj": json.dumps({"tilewidth": 1, "tileheight": 1, "properties": [
        {"name": "p", "type": "list", "value": [1] * (count - 1)}]})}


def templates(count):
    """Each fills in 4,096 points."""
    return {**objects('<object template="t.tx"/>' * count),
            "t.tx": f'<template><object><polygon points="{"0,0 " * 4096}"/></object></template>'}


def gltf(**parts):
    return json.dumps({"asset": {"version": "2.0"}, **parts})


def primitives(nodes):
    return {"s.gltf": gltf(scenes=[{"nodes": list(range(nodes))}], nodes=[{"mesh": 0}] * nodes,
                           meshes=[{"primitives": [{"attributes": {}}] * 4096}])}


def buffers(extra):
    sizes = {"a.bin": GIB // 2, "b.bin": GIB // 2 + extra}
    return {"s.gltf": gltf(buffers=[{"uri": name, "byteLength": size}
                                    for name, size in sizes.items()]),
            **{name: (b"", size) for name, size in sizes.items()}}


def tga(width, height):
    runs = b"\xff\0" * (width * height // 128 + 1)
    return resource_in("texture", "i.tga",
                       struct.pack("<BBB9xHHBB", 0, 0, 11, width, height, 8, 32) + runs,
                       "mipmaps: false")


def bmp(width):
    return resource_in("texture", "i.bmp", b"BM" + struct.pack(
        "<I4xIIiiHH24x", 0, 54, 40, width, 1, 1, 24) + bytes(3 * width + 3))


def face(corners):
    points = "".join(f"v {index} {index * index} 0\n" for index in range(corners))
    return resource_in("mesh", "m.obj", points + "f " + joined(corners, "{1} "))


def jpeg(scans):
    """One grey block. After the first, each scan gives one bit of one coefficient."""
    def segment(marker, content):
        return struct.pack(">BBH", 0xff, marker, len(content) + 2) + content

    def scan(coefficient, bits):
        return segment(0xda, bytes([1, 1, 0, coefficient, coefficient, bits])) + b"\x7f"

    one_code = b"\1" + bytes(16)
    bits = [7] + [(bit + 1) * 16 + bit for bit in reversed(range(7))]
    return resource_in("texture", "i.jpg", b"".join([
        b"\xff\xd8", segment(0xdb, b"\0" + b"\1" * 64),
        segment(0xc2, bytes([8, 0, 8, 0, 8, 1, 1, 0x11, 0])),
        segment(0xc4, b"\0" + one_code + b"\x10" + one_code), scan(0, 0),
        *(scan(1 + index // 8, bits[index % 8]) for index in range(scans - 1)), b"\xff\xd9"]))


def pattern(letters):
    """The steps double with each letter of the file's name."""
    return {"w.world": json.dumps({"patterns": [{"regexp": "^((a+)+)$"}],
                                   "maps": [{"fileName": "m.tmx"}]}),
            "a" * letters + ".tmx": "", **tmx("")}


def wav(frames):
    head = struct.pack("<4sI4s4sIHHIIHH4sI", b"RIFF", 36 + frames, b"WAVE", b"fmt ", 16, 1, 1,
                       8000, 8000, 1, 8, b"data", frames)
    return resource_in("sound", "s.wav", (head, frames))


def triangles(count):
    """The first is real, and the other corners are all the first vertex."""
    start = struct.pack("<9f3B", 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 2)
    return resource_in("mesh", "m.gltf", gltf(
        buffers=[{"uri": "m.bin", "byteLength": 36 + 3 * count}],
        bufferViews=[{"buffer": 0, "byteLength": 36 + 3 * count}],
        accessors=[{"type": "VEC3", "componentType": 5126, "count": 3, "bufferView": 0},
                   {"type": "SCALAR", "componentType": 5121, "count": 3 * count, "bufferView": 0,
                    "byteOffset": 36}],
        meshes=[{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}])
    ) | {"m.bin": (start, 3 * count - 3)}


# What the message says, how to make an input, its figure at the limit, and its figure past it.
LIMITS = [
    ("limit of 64", lambda n: world("x-a: " + "[" * (n - 1) + "]" * (n - 1)), 64, 65),
    ("limit of 64", lambda n: world(structs(n - 1, "s: @")), 64, 65),
    ("limit of 64", lambda n: world(structs(n, "s: {type: optional<@>, default: {}}")), 64, 65),
    ("limit of 64",
     lambda n: world(f"types: {{T: {{fields: {{v: {'list<' * n}int{'>' * n}}}}}}}"), 64, 65),
    ("limit of 64",
     lambda n: world(prefabs(n, "{{prefab: p{0}}}") + f"objects: [{{prefab: p{n}}}]"), 64, 65),
    ("limit of 65,536 objects",
     lambda n: world(prefabs(15, "{{prefab: p{0}}}, {{prefab: p{0}}}")
                     + f"objects: [{{prefab: p15, children: [{'{type: T}, ' * n}]}}]"), 1, 2),
    ("limit of 4,096",
     lambda n: world("types: {T: {fields: {n: {type: u8, default: 0, saved: true}}}}\n"
                     f"objects: [{{id: o, type: T, was: [{joined(n, 'w{0}, ')}]}}]"), 4096, 4097),
    ("lower a max_length",
     lambda n: world(f"types: {{T: {{fields: {{s: {{type: list<u8>, saved: true, "
                     f"max_length: {n}}}}}}}}}"), GIB - 16, GIB),
    ("1,000,000", aliases, 998, 1000),
    ("limit of 1,000", lambda n: world("resource_rules:\n" + "- {files: '**', kind: raw}\n" * n),
     1000, 1001),
    ("from -1000 to 1000", lambda n: world(f"chunks: {{c: {{priority: {n}}}}}"), 1000, 1001),
    ("at most 1GiB", lambda n: world(f"settings: {{upload_size: {n}}}"), GIB, GIB + 1),
    ("limit of 1.0 MiB",
     lambda n: world(structs(17, "a: @, b: @")
                     + f"types: {{T: {{fields: {{s: S17, {'x: u8' * n}}}}}}}"), 0, 1),
    ("1e+12", lambda n: world(f"types: {{T: {{}}}}\nobjects: [{{type: T, position: [{n}, 0]}}]"),
     10**12, 10**12 + 1),
    ("1e+12", lambda n: world(f"types: {{T: {{radius: {n}}}}}"), 10**12, 10**12 + 1),
    ("0.001", lambda n: world(f"layers: {{main: {{cell_size: {n}}}}}"), 0.001, 0.00099),
    ("limit of 64",
     lambda n: world(f"layers: {{main: {{cell_size: 1, load_distance: 60, unload_margin: {n}}}}}"),
     4, 4.01),
    ("64", lambda n: world(f"settings: {{sources: {n}}}"), 64, 65),
    ("216", lambda n: world(f"settings: {{max_spawned: {n}}}"), 1 << 24, (1 << 24) + 1),
    ("4GiB", lambda n: world(f"settings: {{state_size: {n}}}"), 4 * GIB - 16, 4 * GIB),
    ("16MiB", lambda n: world(f"settings: {{page_size: {n}MiB}}"), 16, 32),
    ("4KiB", lambda n: world(f"settings: {{page_size: {n}KiB}}"), 4, 2),
    ("1,024 bytes", lambda n: world("x-" + "k" * (n - 2) + ": 1"), 1024, 1025),
    ("1,024 bytes", lambda n: world("x-a:\n- '" + "k" * (n - 2) + "': 1"), 1024, 1025),
    ("1,024 bytes", lambda n: world("x-a: {" + "k" * n + ": 1}"), 1024, 1025),
    ("64", lambda n: world(f"flags: {{F: [{joined(n, 'f{0}, ')}]}}"), 64, 65),
    ("limit of 67,108,864 cells", tile_layer, 8192, 8193),
    ("limit of 65,536 blocks", blocks, 65536, 65537),
    ("limit of 64", lambda n: {"s.gltf": gltf(x=json.loads("[" * (n - 1) + "]" * (n - 1)))},
     64, 65),
    ("limit of 64", lambda n: tmx("<group>" * n + "</group>" * n), 31, 32),
    ("limit of 32", lambda n: classes(n + 1, "a"), 32, 33),
    ("limit of 4,096", lambda n: tmx(properties(joined(n, '<property name="p{0}"/>'))), 4096, 4097),
    ("limit of 4,096",
     lambda n: objects(joined(n, "<object>" + properties('<property name="p{0}"/>') + "</object>")),
     4096, 4097),
    ("limit of 1,024 bytes", lambda n: tmx(properties(f'<property name="{"n" * n}"/>')),
     1024, 1025),
    ("limit of 65,536 values", listed, 65536, 65537),
    ("limit of 4,194,304 values", templates, 1024, 1025),
    ("65,536", bmp, 65536, 65537),
    ("4,096 corners", face, 4096, 4097),
    ("500 scans", jpeg, 500, 501),
    ("cannot be tried on", pattern, 15, 16),
]

LARGE_LIMITS = [
    ("limit of 1 GiB", lambda n: resource_in("raw", "r", (b"", n)), GIB, GIB + 1),
    ("limit of 1", object_of, 1023, 1025),
    ("4,194,304", primitives, 1024, 1025),
    ("limit of 1 GiB", buffers, 0, 1),
    ("limit of 1 GiB", lambda n: tga(16384, n), 16383, 16385),
    ("limit of 1 GiB", wav, GIB // 2 - 16, GIB // 2 - 14),
    ("limit of 1 GiB", triangles, (GIB - 3 * 60) // 12, GIB // 12 + 1),
]


def check(files, cap=resource.RLIM_INFINITY):
    """The first file is the root. A file is text, bytes, or bytes and a count of zeros."""
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            start, zeros = content if isinstance(content, tuple) else (content, 0)
            with Path(folder, name).open("wb") as file:
                file.write(start.encode() if isinstance(start, str) else start)
                file.truncate(file.tell() + zeros)
        return subprocess.run(
            [os.environ["WORLDBAKE"], "check", next(iter(files)), "-j1"], cwd=folder, check=False,
            capture_output=True, encoding="utf-8",
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (cap, cap)))


class Limits(unittest.TestCase):
    def test_an_input_just_past_one_is_refused_under_a_cap(self):
        for row, (words, make, _, past) in enumerate(LIMITS + LARGE_LIMITS):
            with self.subTest(row=row):
                done = check(make(past), CAP)
                self.assertEqual(done.returncode, 1, done.stderr[:500])
                self.assertIn(words, done.stderr[:500])

    def test_an_input_at_one_works(self):
        large = LARGE_LIMITS if "WORLDBAKE_THOROUGH" in os.environ else []
        for row, (_, make, most, _) in enumerate(LIMITS + large):
            with self.subTest(row=row):
                done = check(make(most))
                self.assertEqual(done.returncode, 0, done.stderr[:500])


if __name__ == "__main__":
    unittest.main()
