import { addressOf, choiceOf, firstLevel } from "address.js";
import { filter, showControls, startControls } from "controls.js";
import { byId, fill, make, meter } from "dom.js";
import { LevelMap } from "map.js";
import { describe } from "panel.js";
import { followKeys, followPointer } from "pointer.js";
import { startSearch } from "search.js";
import { showSizes } from "sizes.js";
import { size } from "wording.js";
import { world } from "world.js";

const map = new LevelMap(firstLevel, filter);

async function showPanel() {
  const { choice } = map;
  byId("panel").setAttribute("aria-busy", "true");
  const parts = await describe(choice, map.demand);
  if (choice === map.choice) {
    fill(byId("panel"), parts).scrollTop = 0;
    byId("panel").setAttribute("aria-busy", "false");
  }
}

function refilter() {
  map.refilter();
  showPanel();
}

/** @param {boolean} reveals Whether the map moves to what is chosen. */
function followAddress(reveals) {
  const address = new URLSearchParams(location.hash.slice(1));
  const table = address.get("sizes");
  ["controls", "stage", "panel"].forEach(id => byId(id).toggleAttribute("hidden", table !== null));
  byId("sizes").hidden = table === null;
  byId("map-tab").setAttribute("aria-current", String(table === null));
  byId("sizes-tab").setAttribute("aria-current", String(table !== null));
  if (table !== null) {
    showSizes(table);
    return;
  }
  map.choose(choiceOf(address, firstLevel));
  if (reveals) {
    map.reveal();
  }
  byId("map-tab").setAttribute("href", addressOf(map.choice));
  showControls(map, refilter);
  showPanel();
}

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

showTotal();
startSearch();
startControls(map, refilter);
followKeys(map);
followPointer(map, address => {
  history.pushState(null, "", address);
  followAddress(false);
});
window.addEventListener("hashchange", () => followAddress(true));
followAddress(true);
