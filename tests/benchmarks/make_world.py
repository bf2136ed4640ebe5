#!/usr/bin/env python3
"""Writes the benchmark world as YAML for worldbake, and as JSON with schemas for its peers.

The two hold the same information. FlatBuffers and Cap'n Proto get their objects already grouped by
cell and type, their ids and refs already hashed and their rotations already quaternions.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import math
import random
from pathlib import Path
from typing import Any

CELL_SIZE = 256
OBJECTS_PER_CELL = 2000
REF = None  # stands for an optional ref in the table below

# For each type: (share of all objects, has an id, fields with their defaults)
TYPES: dict[str, tuple[int, bool, dict[str, Any]]] = {
    "Enemy": (20, True, {"health": 100, "damage": 10, "speed": 3.5, "aggro": 12.0, "rank": 1,
                         "respawn": 30.0, "elite": False, "armor": 0, "loot": "", "patrol": REF}),
    "Prop": (35, False, {"wear": 1.0, "mass": 10.0, "lod": 2, "shadow": True, "variant": 0,
                         "friction": 0.5, "model": ""}),
    "Light": (12, False, {"intensity": 1.0, "reach": 8.0, "kelvin": 6500, "shadow": False,
                          "flicker": 0.0, "cone": 45.0}),
    "Pickup": (12, True, {"amount": 1, "respawn": 60.0, "rarity": 0, "hidden": False, "worth": 5,
                          "item": ""}),
    "Trigger": (8, True, {"reach": 2.0, "delay": 0.0, "once": True, "mask": 1, "cooldown": 1.0,
                          "script": "", "target": REF}),
    "Waypoint": (13, True, {"pause": 0.0, "speed": 1.0, "reach": 0.5, "lane": 0, "next": REF}),
}
WORDS = "oak pine rock crate barrel wall gate torch sword potion coin ruin".split()
YAML_TYPES = {int: "i32", float: "f32", bool: "bool", str: "string"}
PEER_TYPES = {int: "int", float: "float", bool: "bool"}
CAPNP_TYPES = {int: "Int32", float: "Float32", bool: "Bool"}


def world_file() -> str:
    lines = ["world: benchmark", 'include: ["cells/*.yaml"]',
             "layers:", f"  main: {{cell_size: {CELL_SIZE}}}", "types:"]
    for name, (_, _, fields) in TYPES.items():
        lines += [f"  {name}:", "    fields:"]
        for key, default in fields.items():
            if default is REF:
                lines.append(f"      {key}: optional<ref>")
            else:
                kind = YAML_TYPES[type(default)]
                lines.append(f"      {key}: {{type: {kind}, default: {json.dumps(default)}}}")
    return "\n".join(lines) + "\n"


def flatbuffers_schema() -> str:
    def member(key: str, default: Any) -> str:
        if default is REF:
            return f"{key}:ulong;"
        if isinstance(default, str):
            return f"{key}:string (shared);"
        return f"{key}:{PEER_TYPES[type(default)]} = {json.dumps(default)};"

    lines = ["namespace peer;", "struct Vec3 { x:float; y:float; z:float; }",
             "struct Quat { x:float; y:float; z:float; w:float; }"]
    for name, (_, _, fields) in TYPES.items():
        members = " ".join(member(key, default) for key, default in fields.items())
        lines.append(f"table {name} {{ id:ulong; position:Vec3; rotation:Quat; {members} }}")
    arrays = " ".join(f"{name.lower()}:[{name}];" for name in TYPES)
    lines += [f"table Chunk {{ {arrays} }}", "root_type Chunk;"]
    return "\n".join(lines) + "\n"


def capnp_schema() -> str:
    def declaration(default: Any) -> str:
        if default is REF or isinstance(default, str):
            return "UInt64" if default is REF else "Text"
        return f"{CAPNP_TYPES[type(default)]} = {json.dumps(default)}"

    def group(axes: str, first: int) -> str:
        return " ".join(f"{axis} @{first + n} :Float32;" for n, axis in enumerate(axes))

    lines = ["@0xd1f0c6a9b7e35482;", '$import "/capnp/c++.capnp".namespace("capnp_peer");']
    for name, (_, has_id, fields) in TYPES.items():
        members = ({"id": REF} if has_id else {}) | fields
        lines += [f"struct {name} {{", f"  position :group {{ {group('xyz', 0)} }}",
                  f"  rotation :group {{ {group('xyzw', 3)} }}"]
        lines += [f"  {key} @{7 + n} :{declaration(default)};"
                  for n, (key, default) in enumerate(members.items())]
        lines.append("}")
    arrays = " ".join(f"{name.lower()} @{n} :List({name});" for n, name in enumerate(TYPES))
    return "\n".join([*lines, f"struct Chunk {{ {arrays} }}"]) + "\n"


def hashed(name: str) -> int:
    return int.from_bytes(hashlib.blake2b(name.encode(), digest_size=8).digest(), "little")


def overrides(rng: random.Random, fields: dict[str, Any], ids: list[str]) -> dict[str, Any]:
    scalars = [key for key, default in fields.items() if type(default) in PEER_TYPES]
    changed = rng.sample(scalars, rng.randint(2, 4))
    values: dict[str, Any] = {}
    for key, default in fields.items():
        if key in changed and isinstance(default, bool):
            values[key] = not default
        elif key in changed and isinstance(default, int):
            values[key] = rng.randint(1, 40) * 5
        elif key in changed:
            values[key] = round(rng.random() * 50, 1)
        elif isinstance(default, str) and rng.random() < 0.5:
            values[key] = f"assets/{key}/{rng.choice(WORDS)}_{rng.randint(1, 8):02d}"
        elif default is REF and rng.random() < 0.5:
            values[key] = rng.choice(ids)
    return values


def cell_files(rng: random.Random, cell: int, columns: int) -> tuple[str, str]:
    kinds = rng.choices(list(TYPES), [share for share, _, _ in TYPES.values()], k=OBJECTS_PER_CELL)
    names = [f"{kind.lower()}_{cell}_{n}" if TYPES[kind][1] else ""
             for n, kind in enumerate(kinds)]
    ids = [name for name in names if name]
    lines = ["objects:"]
    peer: dict[str, list[str]] = {name.lower(): [] for name in TYPES}
    for kind, name in zip(kinds, names):
        x, z = (round((index + rng.random() * 0.999) * CELL_SIZE, 2)
                for index in (cell % columns, cell // columns))
        y, yaw = round(rng.random() * 40, 2), round(rng.random() * 360, 1)
        fields = TYPES[kind][2]
        values = overrides(rng, fields, ids)
        lines += [f"  - type: {kind}", *([f"    id: {name}"] if name else [])]
        lines += [f"    position: [{x}, {y}, {z}]", f"    rotation: {yaw}", "    fields:"]
        lines += [f"      {key}: {value if isinstance(value, str) else json.dumps(value)}"
                  for key, value in values.items()]
        half = math.radians(yaw) / 2
        entry: dict[str, Any] = {"id": hashed(name)} if name else {}
        entry["position"] = {"x": x, "y": y, "z": z}
        entry["rotation"] = {"x": 0, "y": round(math.sin(half), 7),
                             "z": 0, "w": round(math.cos(half), 7)}
        entry |= {key: hashed(value) if fields[key] is REF else value
                  for key, value in values.items()}
        peer[kind.lower()].append(json.dumps(entry))
    arrays = (f'"{kind}": [\n' + ",\n".join(entries) + "]" for kind, entries in peer.items())
    return "\n".join(lines) + "\n", "{" + ",\n".join(arrays) + "}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--cells", type=int, default=100, help=f"{OBJECTS_PER_CELL} objects each")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    world, peer = options.out / "world", options.out / "peer"
    (world / "cells").mkdir(parents=True, exist_ok=True)
    peer.mkdir(exist_ok=True)
    (world / "world.yaml").write_text(world_file())
    (peer / "chunk.fbs").write_text(flatbuffers_schema())
    (peer / "chunk.capnp").write_text(capnp_schema())
    rng = random.Random(options.seed)
    for cell in range(options.cells):
        yaml_text, json_text = cell_files(rng, cell, math.isqrt(options.cells))
        (world / "cells" / f"{cell:05}.yaml").write_text(yaml_text)
        (peer / f"{cell:05}.json").write_text(json_text)


if __name__ == "__main__":
    main()
