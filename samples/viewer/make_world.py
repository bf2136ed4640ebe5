"""make_world.py OUTPUT: writes a row of Tiled maps, for the viewer to show if given no other."""

import json
import random
import sys
from math import hypot
from pathlib import Path

from indexed_png import write_png

TILE = 16
SIDE = 20  # Of a map, in tiles.
PALETTE = ["2468a8", "2c74b4", "f0dca0", "e8d090", "88c45c", "7cb854"]  # Two for each tile.

MAP = """\
<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="land" tilewidth="16" tileheight="16" tilecount="3" columns="3">
  <image source="land.png" width="48" height="16"/>
 </tileset>
 <layer name="ground" width="{side}" height="{side}"><data encoding="csv">{tiles}</data></layer>
 <objectgroup name="things">
  <object id="1" type="Camp" x="112" y="112" width="48" height="32"/>
  <object id="2" type="Pond" x="176" y="176" width="40" height="24"><ellipse/></object>
 </objectgroup>
</map>
"""


def main(folder: Path) -> None:
    dice = random.Random(1)
    write_png(folder / "land.png", [bytes(x // TILE * 2 + (dice.random() < 0.2)
                                          for x in range(3 * TILE)) for _ in range(TILE)], PALETTE)
    maps = []
    for number in range(8):
        distances = (hypot(x - 9.5, y - 9.5) + dice.random()
                     for y in range(SIDE) for x in range(SIDE))
        tiles = ",".join(str(1 + (far < 9) + (far < 7)) for far in distances)
        (folder / f"islet{number}.tmx").write_text(MAP.format(side=SIDE, tiles=tiles))
        maps.append({"fileName": f"islet{number}.tmx", "x": number * SIDE * TILE, "y": 0})
    (folder / "islets.world").write_text(json.dumps({"maps": maps}))
    root = {"world": "islets", "settings": {"up": "z"}, "include": "islets.world",
            "resource_rules": [{"files": "**", "kind": "texture", "memory": "gpu"}]}
    (folder / "world.yaml").write_text(json.dumps(root))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
