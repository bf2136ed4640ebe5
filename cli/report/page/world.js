// The world, with the numbers in its data turned into links.
import { readBlock } from "blocks.js";
import { hashOfId } from "hash.js";
import { isEditorPart, makeLevel, typeOf } from "level.js";

/** @type {RawWorld} */
export const world = JSON.parse(await readBlock("world"));

export const levels = world.levels.map(raw => makeLevel(raw, world.up));
export const resident = /** @type {Level} */ (levels.find(level => level.raw.role === "resident"));
levels.forEach(linkUses);
levels.forEach(linkOwners);

/** The level that the page opens on: the one that needs the most. */
export const firstLevel = levels.reduce((most, level) => (level.peak > most.peak ? level : most));

/** Objects and their bytes by type, in all levels, with the commonest first. */
export const types = sumTypes();
const colors = new Map(
  types
    .filter(type => !isEditorPart(type.name))
    .map((type, rank) => [
      type.name,
      `hsl(${(170 + rank * 137.5) % 360} 85% ${[68, 78, 58][rank % 3]}%)`,
    ]),
);

/** @param {string} type */
export function colorOf(type) {
  return colors.get(type) || "#8793a3";
}

/**
 * @param {Level} level
 * @param {number} object
 */
export function nameOf(level, object) {
  return level.raw.objects.ids[object] || `(${typeOf(level, object)})`;
}

/**
 * @param {Level} level
 * @param {number} object
 */
export function chunkOf(level, object) {
  let [low, high] = [0, level.chunks.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    [low, high] = level.chunks[middle].end <= object ? [middle + 1, high] : [low, middle];
  }
  return level.chunks[low];
}

/**
 * It finds an id by its hash too, which is all that a bake with stripped names has.
 * @param {Level} level
 * @param {string} id
 */
export function findObject(level, id) {
  level.by_id =
    level.by_id ||
    new Map(level.raw.objects.ids.slice(0, level.placed).map((name, object) => [name, object]));
  return id ? (level.by_id.get(id) ?? level.by_id.get(hashOfId(level.name, id))) : undefined;
}

/**
 * The object that a ref names: by `level:id`, or by a hash if names were stripped.
 * @param {string} text
 * @returns {{level: Level, object: number} | undefined}
 */
export function followRef(text) {
  const colon = text.indexOf(":");
  const isHash = /^[0-9a-f]{16}$/.test(text);
  for (const level of levels) {
    const isCandidate = isHash || (colon > 0 && level.name === text.slice(0, colon));
    const object = isCandidate ? findObject(level, text.slice(colon + 1)) : undefined;
    if (object !== undefined) {
      return { level, object };
    }
  }
  return undefined;
}

/**
 * The objects of a level, with those of its prefabs, that pass a test.
 * @param {Level} level
 * @param {(object: number) => boolean} test
 */
export function objectsWhere(level, test) {
  return [...level.u.keys()].filter(test);
}

/**
 * The objects that a type or a part of an id stands for, if one of those is chosen.
 * @param {Choice} choice
 */
export function objectsOf({ level, type, match }) {
  if (match !== undefined) {
    return objectsWhere(level, object =>
      level.raw.objects.ids[object].toLowerCase().includes(match),
    );
  }
  return type === undefined
    ? undefined
    : objectsWhere(level, object => typeOf(level, object) === type);
}

/**
 * What a value in a level names: a prefab or a resource, of that level or of the resident one.
 * @param {Level} level
 * @param {string} kind
 * @param {string} name
 */
export function findLoadable(level, kind, name) {
  return level.loadables.get(`${kind} ${name}`) || resident.loadables.get(`${kind} ${name}`);
}

/** @param {Level} level */
function linkUses(level) {
  for (const { object, field, kind, target } of level.raw.uses) {
    const held = kind === "ref" ? followRef(target) : undefined;
    const thing = held ? chunkOf(held.level, held.object) : findLoadable(level, kind, target);
    if (thing && thing !== chunkOf(level, object)) {
      thing.uses.push({ level, object, field });
    }
  }
}

/** @param {Level} level */
function linkOwners(level) {
  level.raw.resources.forEach((raw, number) => {
    const owner = (raw.is_borrowed ? resident : level).resources[raw.owner];
    level.resources[number].owner = owner === level.resources[number] ? null : owner;
  });
}

function sumTypes() {
  /** @type {Map<string, RawLevel["types"][0]>} */
  const sums = new Map();
  for (const { name, objects, memory_bytes } of world.levels.flatMap(level => level.types)) {
    const sum = sums.get(name) || { name, objects: 0, memory_bytes: 0 };
    sum.objects += objects;
    sum.memory_bytes += memory_bytes;
    sums.set(name, sum);
  }
  return [...sums.values()].sort((one, other) => other.objects - one.objects);
}
