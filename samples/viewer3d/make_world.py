"""make_world.py OUTPUT: writes a field of windmills, which the 3D viewer shows by default."""

import json
import random
import sys
from math import cos, pi, sin
from pathlib import Path

from gltf_writer import Gltf, Row
from indexed_png import write_png


def tower(bottom: float, top: float, low: float, high: float, sides: int = 8) -> list[Row]:
    """The walls between two rings, whose radii are `bottom` and `top`."""
    def corner(side: int, radius: float, height: float) -> Row:
        return radius * sin(2 * pi * side / sides), height, radius * cos(2 * pi * side / sides)
    return [each for side in range(sides)
            for each in (corner(side, bottom, low), corner(side + 1, bottom, low),
                         corner(side + 1, top, high), corner(side, top, high))]


def material(model: Gltf, image: str, repeats: tuple[int, int], **more: object) -> int:
    texture = model.add("textures", source=model.add("images", uri=image))
    slot = {"index": texture, "extensions": {"KHR_texture_transform": {"scale": repeats}}}
    return model.add("materials", pbrMetallicRoughness={
        "baseColorTexture": slot, "metallicFactor": 0}, **more)


def mill() -> Gltf:
    model = Gltf()
    lawn = model.quads([(-6, 0, 6), (6, 0, 6), (6, 0, -6), (-6, 0, -6)],
                       material(model, "grass.png", (2, 2)))
    model.add("nodes", name="lawn", mesh=lawn)
    model.add("nodes", name="tower",
              mesh=model.quads(tower(1.6, 1.1, 0, 5), material(model, "stone.png", (1, 4))))
    model.add("nodes", name="roof",
              mesh=model.quads(tower(1.4, 0, 5, 6.5), material(model, "tiles.png", (1, 2))))
    sails: list[Row] = [(x * cos(turn) - y * sin(turn), x * sin(turn) + y * cos(turn), 0)
                        for turn in (0, pi / 2, pi, 3 * pi / 2)
                        for x, y in ((0, 0.1), (0.9, 0.1), (0.9, 3.4), (0, 3.4))]
    lattice = material(model, "lattice.png", (1, 3), alphaMode="MASK", doubleSided=True)
    hub = model.add("nodes", name="sails", translation=[0, 4.4, 1.7],
                    mesh=model.quads(sails, lattice))
    model.clip("Turn", 6, [(hub, "rotation",
                            [(0, 0, sin(key * pi / 4), cos(key * pi / 4)) for key in range(5)])])
    return model


def main(folder: Path) -> None:
    dice = random.Random(1)
    courses = [bytes(0 if y % 8 == 0 or (x + y // 8 * 8) % 16 == 0 else dice.choice((1, 2))
                     for x in range(32)) for y in range(32)]
    write_png(folder / "stone.png", courses, ["8c8478", "d8d0c0", "ccc4b4"])
    write_png(folder / "tiles.png", courses, ["702c20", "b85038", "a84830"])
    write_png(folder / "grass.png", [bytes(dice.choice((0, 1)) for _ in range(32))
                                     for _ in range(32)], ["70b050", "64a448"])
    write_png(folder / "lattice.png", [bytes(x % 14 < 4 or y % 16 < 4 for x in range(32))
                                       for y in range(32)], ["f4ecd800", "f4ecd8"])
    mill().write(folder / "mill.gltf")
    (folder / "world.yaml").write_text(json.dumps({
        "world": "mills",
        "resource_rules": [{"files": "**", "kind": "texture", "memory": "gpu"},
                           {"files": "**", "kind": "mesh", "memory": "gpu"}],
        "types": {"Mill": {}},
        "prefabs": {"mill": {"type": "Mill", "scene": "mill.gltf"}},
        "layers": {"main": {"cell_size": 24, "load_distance": 48}},
        "objects": [{"prefab": "mill", "position": [12 * x, 0, 12 * z],
                     "rotation": 90 * dice.randrange(2)}
                    for x in range(-9, 9) for z in range(-9, 9)],
    }))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
