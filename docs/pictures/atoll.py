"""A world for the picture of the report: a ring of land with woods and villages."""

from __future__ import annotations

import json
import math
import random
from pathlib import Path
from typing import Any

VILLAGES = {"north_quay": (-60, -330, 70), "old_town": (-300, 110, 150), "saltings": (250, 210, 50)}
MESH_KIB = {"Tree": 90, "Reed": 20, "Rock": 60, "House": 260, "Villager": 180}


def thing(kind: str, x: float, z: float, **more: Any) -> dict[str, Any]:
    fields = {"notes": f"{x} {z} " * 40}  # Its own, so that each object has some weight.
    return {"type": kind, "position": [round(x, 1), 0, round(z, 1)], "fields": fields, **more}


def countryside(rng: random.Random) -> list[dict[str, Any]]:
    things = []
    for _ in range(70000):
        x, z = rng.uniform(-520, 520), rng.uniform(-520, 520)
        angle = math.atan2(z, x)
        ridge = 330 + 35 * math.sin(3 * angle) + 14 * math.sin(7 * angle + 1)
        height = 1 - abs(math.hypot(x, z) - ridge) / (85 + 40 * math.sin(2 * angle + 2))
        woods = math.sin(x / 47) * math.cos(z / 39)
        is_cleared = any(math.hypot(x - u, z - v) < 50 for u, v, _ in VILLAGES.values())
        if 0 < height < 0.12:
            things.append(thing("Reed", x, z))
        elif height > 0 and not is_cleared and rng.random() < 0.1 + 0.35 * woods:
            things.append(thing("Rock" if height > 0.85 else "Tree", x, z))
    return things


def write_atoll(folder: Path) -> Path:
    rng = random.Random(7)
    folder.mkdir()
    sizes = {**MESH_KIB, **{f"{name}_music": 2 * size for name, (_, _, size) in VILLAGES.items()}}
    for name, kib in sizes.items():
        (folder / f"{name.lower()}.bin").write_bytes(bytes(kib * 1024))
    chunks = {
        name: {"resources": [f"{name}_music.bin"],
               "objects": [thing(rng.choice(["House", "Villager"]), x + rng.gauss(0, 17),
                                 z + rng.gauss(0, 17), id=f"{name}_{n}") for n in range(2 * size)]}
        for name, (x, z, size) in VILLAGES.items()}
    (folder / "world.yaml").write_text(json.dumps({
        "world": "atoll",
        "settings": {"budget": "3.75MiB"},
        "types": {kind: {"fields": {
            "mesh": {"type": "resource<raw>", "default": f"{kind.lower()}.bin"},
            "notes": "string"}} for kind in MESH_KIB},
        "layers": {"main": {"cell_size": 64, "load_distance": 64}},
        "regions": {f"near_{name}": {"sphere": {"center": [x, 0, z], "radius": 120}, "load": [name]}
                    for name, (x, z, _) in VILLAGES.items()},
        "chunks": chunks,
        "objects": countryside(rng),
    }))
    return folder
