"""The island's models, which are turned on a lathe and coloured in their vertices."""

import random
from collections.abc import Sequence
from math import atan, cos, pi, sin
from pathlib import Path

from gltf_writer import Gltf, Row
from indexed_png import write_png
from land import SUN_SLOPE

BARK, STONE, PLASTER, TILES = "6b4a32", "a8a49c", "f2e8d4", "c4583a"


class Shape:
    def __init__(self) -> None:
        self.corners: list[Row] = []
        self.colors: list[Row] = []
        self.dice = random.Random(1)

    def face(self, color: str, corners: Sequence[Row]) -> None:
        shade = self.dice.uniform(0.88, 1)
        self.corners += corners
        self.colors += [[shade * (each / 255) ** 2.2 for each in bytes.fromhex(color)]] * 4

    def lathe(self, color: str, sides: int, outline: Sequence[tuple[float, float]],
              at: Row = (0, 0, 0), rough: float = 0) -> None:
        """`outline` is radii with their heights, from the bottom up."""
        def corner(side: int, radius: float, height: float) -> Row:
            turn = 2 * pi * (side + 0.5) / sides
            radius *= 1 + self.dice.uniform(-rough, rough)
            return at[0] + radius * sin(turn), at[1] + height, at[2] + radius * cos(turn)
        rings = [[corner(side, *ring) for side in range(sides)] for ring in outline]
        for low, high in zip(rings, rings[1:]):
            for side in range(sides):
                self.face(color, (low[side - 1], low[side], high[side], high[side - 1]))

    def ball(self, color: str, radius: float, at: Row) -> None:
        rings = [(radius * sin(pi * ring / 4), -0.8 * radius * cos(pi * ring / 4))
                 for ring in range(5)]
        self.lathe(color, 6, [(0, rings[0][1]), *rings[1:4], (0, rings[4][1])], at, 0.2)

    def as_model(self) -> Gltf:
        model = Gltf()
        matte = model.add("materials", doubleSided=True,
                          pbrMetallicRoughness={"metallicFactor": 0})
        model.add("nodes", mesh=model.quads(self.corners, matte,
                                            COLOR_0=model.numbers(self.colors)))
        return model


def pine() -> Gltf:
    shape = Shape()
    shape.lathe(BARK, 5, [(0.45, -1), (0.3, 3)])
    for tier, green in enumerate(("2f6640", "37744a", "428452", "4e925a")):
        shape.lathe(green, 7, [(3.6 - 0.7 * tier, 2.4 + 2.7 * tier), (0, 7.6 + 2.4 * tier)],
                    rough=0.12)
    return shape.as_model()


def oak() -> Gltf:
    shape = Shape()
    shape.lathe(BARK, 5, [(0.7, -1), (0.4, 5)])
    shape.ball("6aa040", 4.2, (0, 7.4, 0))
    shape.ball("5a9038", 3, (2.8, 5.4, 1))
    shape.ball("7cac48", 2.8, (-2.4, 5.8, -1.4))
    return shape.as_model()


def boulder() -> Gltf:
    shape = Shape()
    shape.ball(STONE, 1.6, (0, 0.4, 0))
    return shape.as_model()


def tuft(petals: Sequence[str]) -> Gltf:
    shape = Shape()
    for blade in range(6):
        x, z = shape.dice.uniform(-0.6, 0.6), shape.dice.uniform(-0.6, 0.6)
        dx, dz, top = 0.05 * sin(blade), 0.05 * cos(blade), shape.dice.uniform(0.3, 0.55)
        tip = (x + 3 * dz, top, z - 3 * dx)
        shape.face("a0cc58", ((x - dx, -0.1, z - dz), (x + dx, -0.1, z + dz), tip, tip))
        if blade < len(petals):
            shape.lathe(petals[blade], 5, [(0, -0.04), (0.1, 0.03)], tip)
    return shape.as_model()


def house(length: float, walls: str, roof: str) -> Gltf:
    shape = Shape()
    for way in (1, -1):
        def face(color: str, *corners: Row) -> None:
            shape.face(color, [(way * x, y, way * z) for x, y, z in corners])
        end, eave = length / 2, length / 2 + 0.5
        face(walls, (-end, -2, 3), (end, -2, 3), (end, 3.4, 3), (-end, 3.4, 3))
        face(walls, (end, -2, 3), (end, -2, -3), (end, 3.4, -3), (end, 3.4, 3))
        face(walls, (end, 3.4, 3), (end, 3.4, -3), (end, 6.4, 0), (end, 6.4, 0))
        face(roof, (-eave, 2.9, 3.6), (eave, 2.9, 3.6), (eave, 6.5, 0), (-eave, 6.5, 0))
        for x, low, color in ((-2.6, 1.2, "3c5068"), (0, 0, BARK), (2.6, 1.2, "3c5068")):
            face(color, (x - 0.5, low, 3.1), (x + 0.5, low, 3.1), (x + 0.5, 2.3, 3.1),
                 (x - 0.5, 2.3, 3.1))
    shape.lathe(STONE, 4, [(0.6, 4), (0.6, 7.4), (0, 7.4)], (length / 4, 0, 1))
    return shape.as_model()


def mill() -> Gltf:
    shape = Shape()
    shape.lathe(PLASTER, 8, [(4.4, -2), (2.8, 14)])
    shape.lathe(TILES, 8, [(3.5, 13.6), (0, 18)])
    model = shape.as_model()
    sails: list[Row] = [(x * cos(turn) - y * sin(turn), x * sin(turn) + y * cos(turn), 0)
                        for turn in (0, pi / 2, pi, 3 * pi / 2)
                        for x, y in ((0, 0.3), (2.4, 0.3), (2.4, 9.5), (0, 9.5))]
    slot = {"index": model.add("textures", source=model.add("images", uri="lattice.png")),
            "extensions": {"KHR_texture_transform": {"scale": (1, 3)}}}
    lattice = model.add("materials", alphaMode="MASK", doubleSided=True,
                        pbrMetallicRoughness={"baseColorTexture": slot, "metallicFactor": 0})
    hub = model.add("nodes", name="sails", translation=[0, 12.5, 4.2],
                    mesh=model.quads(sails, lattice))
    model.clip("Turn", 8, [(hub, "rotation",
                            [(0, 0, sin(key * pi / 4), cos(key * pi / 4)) for key in range(5)])])
    return model


def tower() -> Gltf:
    shape = Shape()
    turrets = [(34 * sin(turn * pi / 3), 34 * cos(turn * pi / 3), 8, 44 + 16 * (turn % 3))
               for turn in range(6)]
    for x, z, radius, top in [(0, 0, 15, 140), *turrets]:
        shape.lathe(PLASTER, 16, [(1.3 * radius, -30), (radius, 0.4 * top), (radius, top - 12),
                                  (1.3 * radius, top - 8), (1.3 * radius, top)], (x, 0, z))
        shape.lathe(TILES, 16, [(1.55 * radius, top), (0.5 * radius, top + 1.6 * radius),
                                (0, top + 4 * radius)], (x, 0, z))
    shape.lathe(STONE, 12, [(40, -30), (35, 26), (0, 26)])
    return shape.as_model()


def sea() -> Gltf:
    """Clear water over a dark bed, and the sun."""
    model = Gltf()
    for height, color, mode in ((-36, (0.006, 0.05, 0.14, 1), "OPAQUE"),
                                (0, (0.01, 0.26, 0.55, 0.6), "BLEND")):
        water = model.add("materials", alphaMode=mode, pbrMetallicRoughness={
            "baseColorFactor": color, "metallicFactor": 0, "roughnessFactor": 0.5})
        model.add("nodes", name=mode.lower(), mesh=model.quads(
            [(40_000 * x, height, 40_000 * z) for x, z in ((-1, 1), (1, 1), (1, -1), (-1, -1))],
            water))
    model.root["extensions"] = {"KHR_lights_punctual": {"lights": [{"type": "directional"}]}}
    up, west = -atan(SUN_SLOPE) / 2, -0.7
    model.add("nodes", name="sun", extensions={"KHR_lights_punctual": {"light": 0}}, rotation=[
        cos(west) * sin(up), sin(west) * cos(up), -sin(west) * sin(up), cos(west) * cos(up)])
    return model


def write_models(folder: Path) -> None:
    write_png(folder / "lattice.png", [bytes(x % 14 < 4 or y % 16 < 4 for x in range(32))
                                       for y in range(32)], ["f4ecd800", "f4ecd8"])
    models = {"pine": pine(), "oak": oak(), "boulder": boulder(), "grass": tuft([]),
              "flowers": tuft(["fff8e8", "ffd840", "e85858"]), "cottage": house(8, PLASTER, TILES),
              "barn": house(13, "b89468", "70747c"), "mill": mill(), "tower": tower(), "sea": sea()}
    for name, model in models.items():
        model.write(folder / f"{name}.gltf")
