// Why something is loaded, as a tree that opens as far as the reader likes.
import { link, linkTo, linkToObject } from "address.js";
import { appendSome, button, make } from "dom.js";
import { counted, short } from "wording.js";
import { chunkOf } from "world.js";

const OPEN_DEPTH = 2;
const FIRST_REASONS = 6;

/** @param {Chunk | Resource} thing */
export function whyLoaded(thing) {
  return make("section", make("h3", "Why it is loaded"), reasonsFor(thing, []));
}

/**
 * @param {Chunk | Resource} thing
 * @param {Loadable[]} above What this explains.
 * @returns {HTMLElement}
 */
function reasonsFor(thing, above) {
  const path = [...above, thing];
  const uses = firstUses(thing);
  const listers = "holders" in thing ? thing.holders.filter(chunk => !uses.has(chunk)) : [];
  const through = (/** @type {Chunk} */ chunk, /** @type {Content[]} */ ...words) => {
    const item = make("li", ...words, ` the ${chunk.kind} `, linkTo(chunk));
    const opener = button("why?", () => opener.replaceWith(reasonsFor(chunk, path)));
    // When a streamed chunk is wanted says nothing about a thing that is never unloaded.
    const matters = thing.streamed || !chunk.streamed;
    const isOpen = matters && path.length <= OPEN_DEPTH && uses.size + listers.length <= 2;
    if (!path.includes(chunk)) {
      item.append(" ", isOpen ? reasonsFor(chunk, path) : opener);
    }
    return item;
  };
  const verb = thing.kind === "chunk" ? "Needed by the hard ref " : "Named by ";
  const finer = "layer" in thing && thing.layer?.stands_in_for.join(", ");
  const reasons = [
    ...(thing.streamed ? [] : [() => make("li", fixedReason(thing))]),
    ...("zones" in thing ? thing.zones : []).map(zone => () => zoneReason(thing.level, zone)),
    ...(finer ? [() => make("li", `A stand-in for the cells of ${finer} that lie under it`)] : []),
    ...[...uses].map(
      ([chunk, use]) =>
        () =>
          through(chunk, verb, use.field, " of ", linkToObject(use.level, use.object), " in"),
    ),
    ...listers.map(chunk => () => through(chunk, "Listed by")),
  ];
  return appendSome(make("ul"), reasons, reason => reason(), FIRST_REASONS);
}

/**
 * One use from each chunk or prefab.
 * @param {Loadable} thing
 */
function firstUses(thing) {
  return new Map([...thing.uses].reverse().map(use => [chunkOf(use.level, use.object), use]));
}

/** @param {Chunk | Resource} thing */
function fixedReason(thing) {
  if (thing.on_demand) {
    return "Loaded on demand, while the game holds a ticket";
  }
  if ("home" in thing && thing.home === "disk") {
    return "Read in pieces, so never in memory";
  }
  return thing.level.raw.role === "resident"
    ? "Resident, so always loaded"
    : "Loaded with the level";
}

/**
 * @param {Level} level
 * @param {Zone} zone
 */
function zoneReason(level, zone) {
  if (!zone.layer) {
    return make("li", "Wanted inside the region ", link({ level, region: zone }, zone.name));
  }
  const condition = zone.layer.switchable ? ", while that is on" : "";
  if (zone.overhang) {
    const { objects, radius } = zone.overhang;
    return make(
      "li",
      `Wanted within ${zone.layer.distance} of ${counted(objects, "object")} far out of its cell, ` +
        `at radius ${short(radius)} around ${short(zone.u0)}, ${short(zone.v0)}${condition}`,
    );
  }
  return make(
    "li",
    zone.layer.cell_size > 0
      ? `Wanted within ${zone.distance} of its cell in the layer ${zone.name}${condition}`
      : `Wanted while the layer ${zone.name} is on`,
  );
}
