// What is chosen is kept after the # of the page's address, so that Back works and a link can be
// passed on.
import { dot, make } from "dom.js";
import { colorOf, findObject, levels, nameOf, typeOf } from "world.js";

/** The level that the page opens on: the one that needs the most. */
export const firstLevel = levels.reduce((most, level) => (level.peak > most.peak ? level : most));

/** @param {Choice} choice */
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
  return `#${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}`;
}

/**
 * Whatever the address names and the world lacks is left out.
 * @param {URLSearchParams} address
 * @param {Level} current
 * @returns {Choice}
 */
export function choiceOf(address, current) {
  const level = levels.find(each => each.name === address.get("level")) || current;
  const isNamed = (/** @type {Loadable} */ thing) => address.get(thing.kind) === thing.name;
  const number = parseInt(address.get("number") || "", 10);
  const at = address.get("at")?.split(",").map(Number) || [];
  return {
    level,
    object: number in level.u ? number : findObject(level, address.get("object") || ""),
    chunk: level.chunks.find(isNamed),
    resource: level.resources.find(isNamed),
    region: level.regions.find(zone => zone.name === address.get("region")),
    type: address.get("type") ?? undefined,
    match: address.get("match") || undefined,
    place:
      at.length >= 2 && at.every(Number.isFinite) ? { u: at[0], v: at[1], h: at[2] } : undefined,
  };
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
  return link(choiceFor(thing), thing.name);
}

/**
 * @param {Level} level
 * @param {number} object
 */
export function linkToObject(level, object) {
  return link({ level, object }, dot(colorOf(typeOf(level, object))), nameOf(level, object));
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
