// The world, with the numbers in its data turned into links.
import { readBlock } from "blocks.js";
import { EMPTY, grown, joined, rectOf } from "geometry.js";

/** @type {RawWorld} */
export const world = JSON.parse(await readBlock("world"));
const [V_AXIS, H_AXIS] = world.up === "y" ? [2, 1] : [1, 2];

export const levels = world.levels.map(makeLevel);
export const resident = /** @type {Level} */ (levels.find(level => level.raw.role === "resident"));
levels.forEach(linkUses);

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
 * Whether it is a layer, tileset or the like, which has no place of its own on a map.
 * @param {string} type
 */
export function isEditorPart(type) {
  return type.startsWith("wb.");
}

/**
 * @param {Level} level
 * @param {number} object
 */
export function typeOf(level, object) {
  return level.raw.objects.type_names[level.raw.objects.types[object]];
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
 * @param {Level} level
 * @param {string} id
 */
export function findObject(level, id) {
  level.by_id =
    level.by_id ||
    new Map(level.raw.objects.ids.slice(0, level.placed).map((name, object) => [name, object]));
  return id ? level.by_id.get(id) : undefined;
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
 * @param {Level} level
 * @param {number} object
 */
export function boundsOf(level, object) {
  const [u, v] = [level.u[object], level.v[object]];
  const corners = level.outlines.get(object)?.corners || [];
  let bounds = grown(rectOf(u, v), level.raw.objects.radii[object]);
  for (let index = 0; index < corners.length; index += 2) {
    bounds = joined(bounds, rectOf(u + corners[index], v + corners[index + 1]));
  }
  return bounds;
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

/** @param {RawLevel} raw */
function makeLevel(raw) {
  const { positions, chunk_ends: ends } = raw.objects;
  const peak = raw.parts.reduce((sum, part) => sum + part.bytes, 0);
  /** @type {Level} */
  const level = {
    raw,
    name: raw.name,
    chunks: [],
    resources: [],
    zones: [],
    regions: [],
    u: positions[0],
    v: positions[V_AXIS],
    h: positions[H_AXIS],
    placed: ends[raw.chunks.filter(chunk => chunk.kind === "chunk").length - 1] || 0,
    outlines: new Map(raw.outlines.map(outline => [outline.object, outline])),
    bounds: EMPTY,
    floor: peak - (raw.parts[0]?.bytes || 0),
    peak,
    worst: raw.worst && { u: raw.worst[0], v: raw.worst[V_AXIS], h: raw.worst[H_AXIS] },
    runs_down: world.up === "y" || raw.outlines.some(outline => outline.is_map),
  };
  addChunks(level);
  addZones(level);
  addBounds(level);
  return level;
}

/** @param {Level} level */
function addChunks(level) {
  const { chunks, resources, objects } = level.raw;
  level.resources = resources.map(raw => ({ ...raw, level, uses: [], holders: [] }));
  level.chunks = chunks.map((raw, number) => ({
    ...raw,
    level,
    uses: [],
    needs: [],
    zones: [],
    bounds: null,
    first: objects.chunk_ends[number - 1] || 0,
    end: objects.chunk_ends[number],
    resources: raw.resources.map(index => level.resources[index]),
  }));
  level.chunks.forEach((chunk, number) => {
    chunk.needs = chunks[number].needs.map(index => level.chunks[index]);
    chunk.resources.forEach(resource => resource.holders.push(chunk));
  });
}

/** @param {Level} level */
function addZones(level) {
  level.regions = level.raw.regions.map(({ min, max, chunks, ...rest }) => ({
    ...rest,
    layer: null,
    chunks: chunks.map(index => level.chunks[index]),
    u0: min[0],
    v0: min[V_AXIS],
    h0: min[H_AXIS],
    u1: max[0],
    v1: max[V_AXIS],
    h1: max[H_AXIS],
  }));
  const cells = level.raw.layers.flatMap(layer =>
    layer.cells.map(([i, j, chunk]) => {
      const { name, cell_size: side, distance, margin } = layer;
      const square = { u0: i * side, v0: j * side, u1: (i + 1) * side, v1: (j + 1) * side };
      return {
        name,
        distance,
        margin,
        layer,
        corners: [],
        chunks: [level.chunks[chunk]],
        ...(side > 0 ? square : grown(rectOf(0, 0), Infinity)),
        h0: -Infinity,
        h1: Infinity,
      };
    }),
  );
  level.zones = [...cells, ...level.regions];
  level.zones.forEach(zone => zone.chunks.forEach(chunk => chunk.zones.push(zone)));
}

/** @param {Level} level */
function addBounds(level) {
  for (const chunk of level.chunks) {
    const cell = chunk.zones.find(zone => zone.layer?.cell_size);
    let bounds = cell || EMPTY;
    for (let object = chunk.first; !cell && object < Math.min(chunk.end, level.placed); object++) {
      bounds = isEditorPart(typeOf(level, object))
        ? bounds
        : joined(bounds, boundsOf(level, object));
    }
    chunk.bounds = bounds === EMPTY ? null : bounds;
    level.bounds = joined(level.bounds, bounds);
  }
  for (const region of level.regions) {
    level.bounds = joined(level.bounds, grown(region, region.distance));
  }
  if (level.bounds.u0 > level.bounds.u1) {
    level.bounds = rectOf(0, 0);
  }
}

/** @param {Level} level */
function linkUses(level) {
  const named = new Map(
    [resident, level]
      .flatMap(owner => [...owner.chunks, ...owner.resources])
      .map(thing => [`${thing.kind} ${thing.name}`, thing]),
  );
  for (const { object, field, kind, target } of level.raw.uses) {
    const held = kind === "ref" ? followRef(target) : undefined;
    const thing = held ? chunkOf(held.level, held.object) : named.get(`${kind} ${target}`);
    if (thing && thing !== chunkOf(level, object)) {
      thing.uses.push({ level, object, field });
    }
  }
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
