import { startControls } from "controls.js";
import { byId, fill, make, meter } from "dom.js";
import { followKeys } from "keys.js";
import { LevelMap } from "map.js";
import { Navigation } from "navigation.js";
import { followPointer } from "pointer.js";
import { startSearch } from "search.js";
import { size } from "wording.js";
import { firstLevel, world } from "world.js";

function showTotal() {
  document.title = `${world.world} - worldbake report`;
  byId("title").textContent = world.world;
  fill(
    byId("total"),
    world.budget > 0
      ? [
          `Needs ${size(world.needed)} of a ${size(world.budget)} budget`,
          meter(world.needed / world.budget),
        ]
      : [`Needs ${size(world.needed)}`, make("span.quiet", ", no budget set")],
  );
}

const map = new LevelMap(firstLevel);
const navigation = new Navigation(map);
showTotal();
startSearch();
startControls(map, () => navigation.refilter());
followKeys(map);
followPointer(map, address => navigation.select(address));
navigation.start();
