"""Puts a glTF file together, for worlds whose art is generated."""

import base64
import json
import struct
from collections.abc import Sequence
from pathlib import Path
from typing import Any

Row = Sequence[float]


class Gltf:
    def __init__(self) -> None:
        self.root: dict[str, Any] = {"asset": {"version": "2.0"}}
        self.buffer = b""

    def add(self, kind: str, /, **item: Any) -> int:
        """Appends an item to a top-level list, and gives its index."""
        self.root.setdefault(kind, []).append(item)
        return len(self.root[kind]) - 1

    def numbers(self, rows: Sequence[Row], letter: str = "f") -> int:
        """An accessor of floats, or with the letter H of unsigned shorts."""
        data = b"".join(struct.pack(f"<{len(row)}{letter}", *row) for row in rows)
        view = self.add("bufferViews", buffer=0, byteOffset=len(self.buffer), byteLength=len(data))
        self.buffer += data + bytes(-len(data) % 4)
        shape = {1: "SCALAR", 16: "MAT4"}.get(len(rows[0]), f"VEC{len(rows[0])}")
        return self.add("accessors", bufferView=view, count=len(rows), type=shape,
                        componentType=5126 if letter == "f" else 5123,
                        min=[min(each) for each in zip(*rows)],
                        max=[max(each) for each in zip(*rows)])

    def quads(self, corners: Sequence[Row], material: int, targets: Sequence[Sequence[Row]] = (),
              **attributes: int) -> int:
        """A mesh. Each four corners are a quad, counter-clockwise from its bottom left."""
        order = [(first + step,) for first in range(0, len(corners), 4)
                 for step in (0, 1, 2, 0, 2, 3)]
        uvs = [(0, 1), (1, 1), (1, 0), (0, 0)] * (len(corners) // 4)
        attributes.update(POSITION=self.numbers(corners), TEXCOORD_0=self.numbers(uvs))
        primitive = {"attributes": attributes, "material": material,
                     "indices": self.numbers(order, "H")}
        moves = {"targets": [{"POSITION": self.numbers(each)} for each in targets]}
        return self.add("meshes", primitives=[{**primitive, **(moves if targets else {})}])

    def clip(self, name: str, seconds: float, tracks: Sequence[tuple[int, str, list[Row]]]) -> int:
        """Each track is a node, a property and its keys, which are evenly spaced."""
        samplers = [{"input": self.numbers([(seconds * key / (len(keys) - 1),)
                                            for key in range(len(keys))]),
                     "output": self.numbers(keys)} for _, _, keys in tracks]
        channels = [{"sampler": number, "target": {"node": node, "path": path}}
                    for number, (node, path, _) in enumerate(tracks)]
        return self.add("animations", name=name, samplers=samplers, channels=channels)

    def write(self, path: Path) -> None:
        """The scene is all the nodes that have no parent."""
        nodes = self.root["nodes"]
        children = {child for node in nodes for child in node.get("children", [])}
        scene = {"nodes": [number for number in range(len(nodes)) if number not in children]}
        uri = "data:application/gltf-buffer;base64," + base64.b64encode(self.buffer).decode()
        buffer = {"byteLength": len(self.buffer), "uri": uri}
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps({**self.root, "scenes": [scene], "buffers": [buffer]}))
