// Builds a level from its data: its chunks, its zones and their bounds.
import { EMPTY, grown, joined, rectOf } from "geometry.js";

/** JSON has no infinity, so the data has a larger number than this in its place. */
const ENDLESS = 1e20;

/**
 * @param {RawLevel} raw
 * @param {string} up
 */
export function makeLevel(raw, up) {
  const [vAxis, hAxis] = up === "y" ? [2, 1] : [1, 2];
  const { positions, chunk_ends: ends } = raw.objects;
  const total = raw.beside.reduce((sum, part) => sum + part.bytes, raw.peak);
  const placeOf = (/** @type {number[] | null} */ point) =>
    point && { u: point[0], v: point[vAxis], h: point[hAxis] };
  /** @type {Level} */
  const level = {
    raw,
    name: raw.name,
    chunks: [],
    resources: [],
    loadables: new Map(),
    zones: [],
    regions: [],
    u: positions[0],
    v: positions[vAxis],
    h: positions[hAxis],
    placed: ends[raw.chunks.filter(chunk => chunk.kind === "chunk").length - 1] || 0,
    outlines: outlinesOf(raw),
    bounds: EMPTY,
    peak: raw.peak,
    total,
    floor: total - (raw.parts[0]?.bytes || 0),
    worst: placeOf(raw.worst),
    gpu_worst: placeOf(raw.gpu_worst),
    runs_down: up === "y" || raw.outlines.some(outline => outline.is_map),
  };
  addChunks(level);
  addZones(level, vAxis, hAxis);
  addBounds(level);
  return level;
}

/**
 * @param {RawLevel} raw
 * @returns {Level["outlines"]}
 */
function outlinesOf(raw) {
  return new Map(
    raw.outlines.flatMap(({ objects, ...shape }) => {
      let bounds = rectOf(0, 0);
      for (let index = 0; index < shape.corners.length; index += 2) {
        bounds = joined(bounds, rectOf(shape.corners[index], shape.corners[index + 1]));
      }
      const outline = { ...shape, bounds };
      return objects.map(object => [object, outline]);
    }),
  );
}

/** @param {Level} level */
function addChunks(level) {
  const { chunks, resources, objects } = level.raw;
  level.resources = resources.map(raw => ({ ...raw, level, uses: [], holders: [], owner: null }));
  level.chunks = chunks.map((raw, number) => ({
    ...raw,
    level,
    uses: [],
    needs: [],
    zones: [],
    layer: null,
    bounds: null,
    heights: [-Infinity, Infinity],
    has_edges: false,
    first: objects.chunk_ends[number - 1] || 0,
    end: objects.chunk_ends[number],
    resources: raw.resources.map(index => level.resources[index]),
  }));
  level.chunks.forEach((chunk, number) => {
    chunk.needs = chunks[number].needs.map(index => level.chunks[index]);
    chunk.resources.forEach(resource => resource.holders.push(chunk));
  });
  for (const thing of [...level.chunks, ...level.resources]) {
    level.loadables.set(`${thing.kind} ${thing.name}`, thing);
  }
}

/**
 * @param {Level} level
 * @param {number} vAxis
 * @param {number} hAxis
 */
function addZones(level, vAxis, hAxis) {
  level.regions = level.raw.regions.map(({ min, max, chunks, ...rest }) => ({
    ...rest,
    layer: null,
    chunks: chunks.map(index => level.chunks[index]),
    u0: min[0],
    v0: min[vAxis],
    h0: min[hAxis] < -ENDLESS ? -Infinity : min[hAxis],
    u1: max[0],
    v1: max[vAxis],
    h1: max[hAxis] > ENDLESS ? Infinity : max[hAxis],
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
  cells.forEach(({ chunks: [chunk], layer }) => (chunk.layer = layer));
  const overhangs = level.raw.overhangs.map(overhang => overhangZone(level, overhang, vAxis));
  level.zones = [...cells, ...overhangs, ...level.regions];
  level.zones.forEach(zone => zone.chunks.forEach(chunk => chunk.zones.push(zone)));
}

/**
 * @param {Level} level
 * @param {Overhang} overhang
 * @param {number} vAxis
 * @returns {Zone}
 */
function overhangZone(level, overhang, vAxis) {
  const layer = level.raw.layers[overhang.layer];
  return {
    name: layer.name,
    distance: overhang.radius + layer.distance,
    margin: layer.margin,
    layer,
    overhang,
    corners: [],
    chunks: overhang.chunks.map(index => level.chunks[index]),
    ...rectOf(overhang.centre[0], overhang.centre[vAxis]),
    h0: -Infinity,
    h1: Infinity,
  };
}

/** @param {Level} level */
function addBounds(level) {
  for (const chunk of level.chunks) {
    const cell = chunk.zones.find(zone => zone.layer?.cell_size);
    if (cell) {
      Object.assign(chunk, { bounds: cell, has_edges: true });
    } else {
      boundObjects(chunk);
    }
    level.bounds = joined(level.bounds, chunk.bounds || EMPTY);
  }
  for (const region of level.regions) {
    level.bounds = joined(level.bounds, grown(region, region.distance));
  }
  for (const zone of level.zones) {
    level.bounds = joined(level.bounds, zone.overhang ? grown(zone, zone.overhang.radius) : EMPTY);
  }
  if (level.bounds.u0 > level.bounds.u1) {
    level.bounds = rectOf(0, 0);
  }
}

/** @param {Chunk} chunk */
function boundObjects(chunk) {
  const { level } = chunk;
  let [low, high] = [Infinity, -Infinity];
  for (let object = chunk.first; object < Math.min(chunk.end, level.placed); object++) {
    if (!isEditorPart(typeOf(level, object))) {
      chunk.bounds = joined(chunk.bounds || EMPTY, boundsOf(level, object));
      chunk.has_edges ||= Boolean(level.outlines.get(object)?.is_map);
      [low, high] = [Math.min(low, level.h[object]), Math.max(high, level.h[object])];
    }
  }
  chunk.heights = [low, high];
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
export function boundsOf(level, object) {
  const [u, v] = [level.u[object], level.v[object]];
  const { u0, v0, u1, v1 } = level.outlines.get(object)?.bounds || EMPTY;
  const sphere = grown(rectOf(u, v), level.raw.objects.radii[object]);
  return joined(sphere, { u0: u + u0, v0: v + v0, u1: u + u1, v1: v + v1 });
}
