// Reads objects' values, which the page unpacks only when they are asked for.
//
// A list, a struct or a long text is a part. It is stored once for all the objects that share it,
// and they have its number. A part's own parts have lower numbers than it has.
import { readSeriesBlock } from "blocks.js";
import { world } from "world.js";

/**
 * @param {RawValue} value
 * @returns {value is {part: number}}
 */
export function isPart(value) {
  return value !== null && typeof value === "object" && "part" in value;
}

/**
 * An object, and by number all the parts that it reaches.
 * @param {Level} level
 * @param {number} number
 */
export async function readObject(level, number) {
  const { blocks, part_blocks } = level.raw.objects;
  const blockOf = (/** @type {number} */ index) => Math.floor(index / world.block_items);
  /** @type {RawObject} */
  const object = (await readSeriesBlock(blocks, blockOf(number)))[number % world.block_items];
  /** @type {Map<number, Part[]>} */
  const unpacked = new Map();
  /** @type {Map<number, Part>} */
  const parts = new Map();
  const pending = [object.tags, object.components, ...object.fields.items];
  for (const value of pending) {
    if (isPart(value) && !parts.has(value.part)) {
      const index = blockOf(value.part);
      const block = unpacked.get(index) || (await readSeriesBlock(part_blocks, index));
      unpacked.set(index, block);
      /** @type {Part} */
      const part = block[value.part % world.block_items];
      parts.set(value.part, part);
      part.items.filter(isPart).forEach(inner => pending.push(inner));
    }
  }
  return { object, parts };
}

/**
 * Goes through a level's objects, and after each block gives those in it that have some text in a
 * tag, in a value, or in the name of a component or of a field that is set.
 * @param {Level} level
 * @param {string} query In lower case.
 */
export async function* objectsContaining(level, query) {
  const { blocks, part_blocks, part_count } = level.raw.objects;
  /** @type {boolean[]} */
  const partsThatMatch = [];
  const has = (/** @type {unknown} */ text) => String(text).toLowerCase().includes(query);
  const isInValue = (/** @type {RawValue} */ value) => {
    if (value === null || typeof value !== "object" || Array.isArray(value)) {
      return value !== null && has(value);
    }
    return isPart(value) ? partsThatMatch[value.part] : has(value.text);
  };
  const isInPart = (/** @type {Part} */ { names, items }) =>
    items.some((item, index) => isInValue(item) || (item !== null && has(names?.[index] ?? "")));

  for (let first = 0; first < part_count; first += world.block_items) {
    for (const part of await readSeriesBlock(part_blocks, first / world.block_items)) {
      partsThatMatch.push(isInPart(part));
    }
    yield [];
  }
  for (let first = 0; first < level.u.length; first += world.block_items) {
    /** @type {RawObject[]} */
    const objects = await readSeriesBlock(blocks, first / world.block_items);
    yield objects.flatMap(({ tags, fields, components }, index) =>
      isInValue(tags) || isInPart(fields) || isInValue(components) ? [first + index] : [],
    );
  }
}
