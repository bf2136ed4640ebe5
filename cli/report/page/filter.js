// What the reader has chosen to see, and how an address says so.
import { chunkOf, firstLevel, world } from "world.js";

// Against a budget that streaming barely dents, the map would be all one colour.
const fillsTheBudget =
  world.budget > 0 && firstLevel.total - firstLevel.floor > (world.budget - firstLevel.floor) / 5;
const USUAL_HEAT = fillsTheBudget ? "budget" : "range";
const HEATS = world.budget > 0 ? ["budget", "range", "off"] : ["range", "off"];

/** The keys that an address has for the filter. */
export const FILTER_KEYS = ["memory", "from", "to", "off", "hide", "without"];

/** The page's one filter. It holds for every level, so it has layers and types by name. */
export const filter = filterOf(new URLSearchParams());

/**
 * @param {URLSearchParams} address
 * @returns {Filter}
 */
export function filterOf(address) {
  return {
    heat: HEATS.find(heat => heat === address.get("memory")) || USUAL_HEAT,
    ...heightsOf(address.get("from") || "", address.get("to") || ""),
    layers_off: new Set(address.getAll("off")),
    hidden_types: new Set(address.getAll("hide")),
    hidden_parts: new Set(address.getAll("without")),
  };
}

/**
 * An end that is no number is open. A reversed range is refused, which leaves every height.
 * @param {string} from
 * @param {string} to
 * @returns {Pick<Filter, "lowest" | "highest" | "refused_heights">}
 */
export function heightsOf(from, to) {
  const [lowest, highest] = [from, to].map(parseFloat);
  return lowest > highest
    ? { lowest: -Infinity, highest: Infinity, refused_heights: [lowest, highest] }
    : {
        lowest: Number.isFinite(lowest) ? lowest : -Infinity,
        highest: Number.isFinite(highest) ? highest : Infinity,
        refused_heights: null,
      };
}

/** The two ends of the range as they were given, with empty text for an open one. */
export function heightTexts() {
  return (filter.refused_heights || [filter.lowest, filter.highest]).map(height =>
    Number.isFinite(height) ? String(height) : "",
  );
}

/** The filter's part of an address, which leaves out whatever is as usual. */
export function filterEntries() {
  const [from, to] = heightTexts();
  return [
    ["memory", filter.heat === USUAL_HEAT ? "" : filter.heat],
    ["from", from],
    ["to", to],
    ...[...filter.layers_off].map(name => ["off", name]),
    ...[...filter.hidden_types].map(name => ["hide", name]),
    ...[...filter.hidden_parts].map(name => ["without", name]),
  ].filter(([, value]) => value !== "");
}

/** @param {Chunk} chunk */
export function isLayerOff({ layer }) {
  return layer !== null && layer.switchable && filter.layers_off.has(layer.name);
}

/**
 * Whether any of the heights from `low` to `high` is in the chosen range.
 * @param {number} low
 * @param {number} high
 */
export function showsHeight(low, high = low) {
  return low <= filter.highest && high >= filter.lowest;
}

/**
 * Whether the heights and the layers let an object be seen. Its type may still hide it.
 * @param {Level} level
 * @param {number} object
 */
export function showsObject(level, object) {
  return (
    showsHeight(level.h[object]) &&
    (filter.layers_off.size === 0 || !isLayerOff(chunkOf(level, object)))
  );
}
