"""make_world.py OUTPUT: writes island.yaml as a world, with all the files that it names."""

import random
import shutil
import sys
from math import cos, degrees, pi, sin
from pathlib import Path

from land import VILLAGES, write_land
from models import write_models


def villages() -> str:
    """Each is rings of houses that face a mill."""
    dice = random.Random(1)
    rows = ["prefab,x,z,rotation"]
    for x, z, radius, _ in VILLAGES:
        rows.append(f"mill,{x},{z},-50")
        for ring in range(26, radius - 20, 22):
            count = ring // 4
            for house in range(count):
                turn = 2 * pi * (house + dice.uniform(0, 0.4)) / count
                out = ring + dice.uniform(-4, 4)
                if dice.random() < 0.8:
                    rows.append(f"{dice.choice(['cottage'] * 3 + ['barn'])},"
                                f"{x + out * sin(turn):.1f},{z + out * cos(turn):.1f},"
                                f"{degrees(turn) + dice.uniform(-15, 15):.0f}")
    return "\n".join(rows)


def stones() -> str:
    return "x,z,rotation,scale\n" + "".join(
        f"{1290 + 14 * sin(stone * pi / 6):.1f},{3030 + 14 * cos(stone * pi / 6):.1f},"
        f'{30 * stone},"0.7, 2.6, 0.5"\n' for stone in range(12))


def main(folder: Path) -> None:
    write_models(folder)
    write_land(folder)
    (folder / "villages.csv").write_text(villages())
    (folder / "stones.csv").write_text(stones())
    shutil.copyfile(Path(__file__).with_name("island.yaml"), folder / "world.yaml")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
