// The choices beside the map.
import { addressOf } from "address.js";
import { byId, dot, fill, inputById, make } from "dom.js";
import { partOf, tintOf } from "draw_landscape.js";
import { filter, filterOf, heightTexts, heightsOf } from "filter.js";
import { isEditorPart, typeOf } from "level.js";
import { counted, short } from "wording.js";
import { colorOf, levels, world } from "world.js";

/**
 * @param {import("map.js").LevelMap} map
 * @param {() => void} refilter Called when the filter has changed.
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
  for (const id of ["heat", "lowest", "highest"]) {
    byId(id).addEventListener("input", () => {
      filter.heat = inputById("heat").value;
      Object.assign(filter, heightsOf(inputById("lowest").value, inputById("highest").value));
      showRefusal();
      refilter();
    });
  }
  const changeAll = (/** @type {Partial<Filter>} */ changes) => {
    Object.assign(filter, changes);
    showControls(map, refilter);
    refilter();
  };
  byId("all-types").addEventListener("click", () => {
    const names = typesToShow(map).map(([name]) => name);
    const hidesAll = !names.some(name => filter.hidden_types.has(name));
    changeAll({ hidden_types: new Set(hidesAll ? names : []) });
  });
  byId("show-all").addEventListener("click", () =>
    changeAll({ ...filterOf(new URLSearchParams()), heat: filter.heat }),
  );
  byId("worst").addEventListener("click", () => {
    location.hash = addressOf({ level: map.choice.level, place: map.worst.place || undefined });
  });
}

function showRefusal() {
  byId("reversed").hidden = filter.refused_heights === null;
  byId("highest").setAttribute("aria-invalid", String(filter.refused_heights !== null));
}

/**
 * The types that the map can show, with how many objects each has, and the commonest first.
 * @param {import("map.js").LevelMap} map
 */
function typesToShow({ choice: { level }, only }) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const object of only || level.u.keys()) {
    const type = typeOf(level, object);
    if (object < level.placed && (only || !isEditorPart(type))) {
      counts.set(type, (counts.get(type) || 0) + 1);
    }
  }
  return [...counts].sort((one, other) => other[1] - one[1]);
}

/**
 * Sets them to the filter, and fills in those that depend on what is chosen.
 * @param {import("map.js").LevelMap} map
 * @param {() => void} refilter
 */
export function showControls(map, refilter) {
  const { level } = map.choice;
  inputById("level").value = level.name;
  inputById("heat").value = filter.heat;
  [inputById("lowest").value, inputById("highest").value] = heightTexts();
  showRefusal();
  const heights = level.h.slice(0, level.placed);
  const [lowest, highest] = [Math.min, Math.max].map(best =>
    heights.reduce((one, other) => best(one, other), heights[0] || 0),
  );
  byId("heights").hidden =
    lowest === highest &&
    !level.regions.some(zone => zone.h0 > -Infinity) &&
    heightTexts().join("") === "";
  inputById("lowest").placeholder = short(lowest);
  inputById("highest").placeholder = short(highest);

  const parts = [
    level.raw.patches.length > 0 && "Tiles",
    level.raw.landscape.some(entry => entry.copies === 0) && "Relief",
    "Chunks",
    level.regions.length > 0 && "Regions",
    "Names",
  ];
  const layers = level.raw.layers.filter(layer => layer.switchable);
  const copies = level.raw.landscape.filter(entry => entry.copies > 0);
  fill(byId("switches"), [
    ...parts.map(part => part && toggle(filter.hidden_parts, part, refilter, part)),
    layers.length > 0 && make("h3", "Layers that the game switches"),
    ...layers.map(layer =>
      toggle(filter.layers_off, layer.name, refilter, make("span.name", layer.name)),
    ),
    copies.length > 0 && make("h3", "Copies"),
    ...copies.map(entry =>
      toggle(
        filter.hidden_parts,
        partOf(entry),
        refilter,
        dot(`rgb(${tintOf(level, entry).join(" ")})`),
        make("span.name", entry.name),
        make("span.quiet", counted(entry.copies)),
      ),
    ),
  ]);
  fill(
    byId("legend"),
    typesToShow(map).map(([name, objects]) =>
      toggle(
        filter.hidden_types,
        name,
        refilter,
        dot(colorOf(name)),
        make("span.name", name),
        make("span.quiet", counted(objects)),
      ),
    ),
  );
}

/**
 * A check box that is ticked while `item` is not in `hidden`.
 * @param {Set<string>} hidden
 * @param {string} item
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
