// The choices beside the map.
import { addressOf, firstLevel } from "address.js";
import { byId, dot, fill, inputById, make } from "dom.js";
import { counted, short } from "wording.js";
import { colorOf, isEditorPart, levels, world } from "world.js";

// Against a budget that streaming barely dents, the map would be all one colour.
const fillsTheBudget =
  world.budget > 0 && firstLevel.peak - firstLevel.floor > (world.budget - firstLevel.floor) / 5;

/** @type {Filter} */
export const filter = {
  heat: fillsTheBudget ? "budget" : "range",
  lowest: -Infinity,
  highest: Infinity,
  hidden_types: new Set(),
  hidden_parts: new Set(),
  layers_off: new Set(),
};

/**
 * @param {import("map.js").LevelMap} map
 * @param {() => void} refilter Called when what can be loaded has changed.
 */
export function startControls(map, refilter) {
  fill(
    byId("level"),
    levels.map(
      level =>
        new Option(level.name + (level.raw.role === "airlock" ? " (air lock)" : ""), level.name),
    ),
  );
  byId("level").addEventListener("change", () => {
    location.hash = addressOf({
      level: levels[/** @type {HTMLSelectElement} */ (byId("level")).selectedIndex],
    });
  });
  if (world.budget === 0) {
    byId("heat").firstElementChild?.remove();
  }
  inputById("heat").value = filter.heat;
  for (const id of ["heat", "lowest", "highest"]) {
    byId(id).addEventListener("input", () => {
      filter.heat = inputById("heat").value;
      filter.lowest = Number(inputById("lowest").value || -Infinity);
      filter.highest = Number(inputById("highest").value || Infinity);
      refilter();
    });
  }
  byId("all-types").addEventListener("click", () => {
    const hidesAll = filter.hidden_types.size === 0;
    filter.hidden_types = new Set(hidesAll ? map.choice.level.raw.objects.type_names : []);
    showControls(map, refilter);
    map.redraw();
  });
  byId("worst").addEventListener("click", () => {
    const { level } = map.choice;
    location.hash = addressOf({ level, place: level.worst || undefined });
    map.reveal();
    map.redraw();
  });
}

/**
 * Fills in those that depend on the level.
 * @param {import("map.js").LevelMap} map
 * @param {() => void} refilter
 */
export function showControls(map, refilter) {
  const { level } = map.choice;
  const redraw = () => map.redraw();
  inputById("level").value = level.name;
  inputById("worst").disabled = level.worst === null;
  const heights = level.h.slice(0, level.placed);
  const [lowest, highest] = [Math.min, Math.max].map(best =>
    heights.reduce((one, other) => best(one, other), heights[0] || 0),
  );
  byId("heights").hidden =
    lowest === highest && filter.lowest === -Infinity && filter.highest === Infinity;
  inputById("lowest").placeholder = short(lowest);
  inputById("highest").placeholder = short(highest);

  const parts = [
    level.raw.patches.length > 0 && "Tiles",
    "Chunks",
    level.regions.length > 0 && "Regions",
    "Names",
  ];
  const layers = level.raw.layers.filter(layer => layer.switchable);
  fill(byId("switches"), [
    ...parts.map(part => part && toggle(filter.hidden_parts, part, redraw, part)),
    layers.length > 0 && make("h3", "Layers that the game switches"),
    ...layers.map(layer =>
      toggle(filter.layers_off, layer, refilter, make("span.name", layer.name)),
    ),
  ]);
  const types = level.raw.types
    .filter(type => type.objects > 0 && !isEditorPart(type.name))
    .sort((one, other) => other.objects - one.objects);
  fill(
    byId("legend"),
    types.map(({ name, objects }) =>
      toggle(
        filter.hidden_types,
        name,
        redraw,
        dot(colorOf(name)),
        make("span.name", name),
        make("span.quiet", counted(objects)),
      ),
    ),
  );
}

/**
 * A check box that is ticked while `item` is not in `hidden`.
 * @template T
 * @param {Set<T>} hidden
 * @param {T} item
 * @param {() => void} changed
 * @param {Content[]} label
 */
function toggle(hidden, item, changed, ...label) {
  const box = Object.assign(document.createElement("input"), {
    type: "checkbox",
    checked: !hidden.has(item),
  });
  box.addEventListener("change", () => {
    if (!hidden.delete(item)) {
      hidden.add(item);
    }
    changed();
  });
  return make("label", box, ...label);
}
