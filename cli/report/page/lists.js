// The lists that several panels have.
import { linkTo, linkToObject } from "address.js";
import { appendSome, make, section } from "dom.js";
import { size } from "wording.js";

/**
 * @param {string} heading
 * @param {(Chunk | Resource)[]} things
 */
export function largestFirst(heading, things) {
  return section(heading, [...things].sort(bySize), thing => [linkTo(thing), size(thing.bytes)]);
}

/**
 * The order of `worldbake budget`: the largest first, and equals by name.
 * @param {Loadable} one
 * @param {Loadable} other
 */
export function bySize(one, other) {
  return other.bytes - one.bytes || Number(one.name > other.name) - Number(one.name < other.name);
}

/**
 * Objects in the order of their ids, and then those with none. Nothing if there are no objects.
 * @param {string} heading
 * @param {Level} level
 * @param {number[]} objects
 * @param {(object: number) => Content} about A note, which goes below a name that leaves no room.
 */
export function objectList(heading, level, objects, about) {
  const { ids } = level.raw.objects;
  const { compare } = new Intl.Collator("en", { numeric: true });
  const sorted = objects
    .filter(object => ids[object])
    .sort((one, other) => compare(ids[one], ids[other]))
    .concat(objects.filter(object => !ids[object]));
  const render = (/** @type {number} */ object) =>
    make("li", linkToObject(level, object), make("span.quiet", about(object)));
  return (
    objects.length > 0 &&
    make("section", make("h3", heading), appendSome(make("ul.objects"), sorted, render))
  );
}
