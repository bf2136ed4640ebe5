// What is chosen is kept after the # of the page's address, so that Back works and a link can be
// passed on.
import { breakable, dot, make } from "dom.js";
import { filterEntries } from "filter.js";
import { typeOf } from "level.js";
import { colorOf, findObject, firstLevel, levels, nameOf, world } from "world.js";

/**
 * It has the current filter too, which so lasts from link to link.
 * @param {Choice} choice
 */
export function addressOf({ level, object, chunk, resource, region, type, match, place }) {
  const id = object !== undefined && object < level.placed && level.raw.objects.ids[object];
  const parts = {
    level: level.name,
    object: id || undefined,
    number: id ? undefined : object,
    [chunk?.kind || "chunk"]: chunk?.name,
    [resource?.kind || "raw"]: resource?.name,
    region: region?.name,
    type,
    match,
    at: place && [place.u, place.v, ...(place.h === undefined ? [] : [place.h])].join(),
  };
  const given = Object.entries(parts).filter(([, value]) => value !== undefined);
  const entries = given.map(([key, value]) => [key, String(value)]);
  return `#${new URLSearchParams([...entries, ...filterEntries()])}`;
}

/**
 * Whatever the address names and the world lacks is left out.
 * @param {URLSearchParams} address
 * @returns {Choice}
 */
export function choiceOf(address) {
  const level = levels.find(each => each.name === (address.get("level") ?? firstLevel.name));
  if (!level) {
    return { level: firstLevel };
  }
  const isNamed = (/** @type {Loadable} */ thing) => address.get(thing.kind) === thing.name;
  const number = parseInt(address.get("number") || "", 10);
  const at = address.get("at")?.split(",").map(Number) || [];
  return {
    level,
    object: number in level.u ? number : findObject(level, address.get("object") || ""),
    chunk: level.chunks.find(isNamed),
    resource: level.resources.find(isNamed),
    region: level.regions.find(zone => zone.name === address.get("region")),
    type: level.raw.objects.type_names.find(name => name === address.get("type")),
    match: address.get("match")?.toLowerCase() || undefined,
    place:
      at.length >= 2 && at.every(Number.isFinite) ? { u: at[0], v: at[1], h: at[2] } : undefined,
  };
}

/**
 * A sentence for each thing that the address names and its choice lacks.
 * @param {URLSearchParams} address
 * @param {Choice} choice
 */
export function missingIn(address, { level, object, chunk, resource, region, type, place }) {
  if (address.has("level") && address.get("level") !== level.name) {
    return [`This world has no level “${address.get("level")}”.`];
  }
  /** @type {[string, string, unknown][]} */
  const kinds = [
    ["object", "object", object],
    ["number", "object number", object],
    ["chunk", "chunk", chunk],
    ["prefab", "prefab", chunk],
    ["region", "region", region],
    ["type", "object of the type", type],
    ["at", "place", place],
  ];
  world.resource_kinds.forEach(kind => kinds.push([kind, `${kind} resource`, resource]));
  return kinds
    .filter(([key, , found]) => address.has(key) && found === undefined)
    .map(([key, noun]) => `The level ${level.name} has no ${noun} “${address.get(key)}”.`);
}

/**
 * @param {Choice} choice
 * @param {Content[]} children
 */
export function link(choice, ...children) {
  const element = make("a.value", ...children);
  element.setAttribute("href", addressOf(choice));
  return element;
}

/** @param {Chunk | Resource} thing */
export function choiceFor(thing) {
  return "holders" in thing
    ? { level: thing.level, resource: thing }
    : { level: thing.level, chunk: thing };
}

/** @param {Chunk | Resource} thing */
export function linkTo(thing) {
  return link(choiceFor(thing), ...breakable(thing.name));
}

/**
 * @param {Level} level
 * @param {number} object
 */
export function linkToObject(level, object) {
  const mark = dot(colorOf(typeOf(level, object)));
  return link({ level, object }, mark, ...breakable(nameOf(level, object)));
}

/**
 * Opens the level that has the most objects of the type.
 * @param {string} type
 * @returns {Choice}
 */
export function choiceForType(type) {
  const count = (/** @type {Level} */ level) =>
    level.raw.types.find(each => each.name === type)?.objects || 0;
  return {
    level: levels.reduce((most, level) => (count(level) > count(most) ? level : most)),
    type,
  };
}
