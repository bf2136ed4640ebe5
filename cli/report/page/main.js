import { startControls } from "controls.js";
import { byId, fill, make, meter } from "dom.js";
import { followKeys } from "keys.js";
import { LevelMap } from "map.js";
import { Navigation } from "navigation.js";
import { followPointer } from "pointer.js";
import { startSearch } from "search.js";
import { size } from "wording.js";
import { firstLevel, world } from "world.js";

/**
 * @param {string} need
 * @param {number} bytes
 * @param {number} budget Zero if there is none.
 */
function needOf(need, bytes, budget) {
  return budget > 0
    ? [`${need} ${size(bytes)} of a ${size(budget)} budget`, meter(bytes / budget)]
    : [`${need} ${size(bytes)}`, make("span.quiet", ", no budget set")];
}

function showTotal() {
  document.title = `${world.world} - worldbake report`;
  byId("title").textContent = world.world;
  fill(byId("total"), needOf("Needs", world.needed, world.budget));
  fill(
    byId("gpu-total"),
    world.gpu_needed > 0 ? needOf("On the GPU:", world.gpu_needed, world.gpu_budget) : [],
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
