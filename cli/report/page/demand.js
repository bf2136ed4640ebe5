// What can be loaded at a place, by the rules of baker/budget/demand.hpp: for one source, with
// every unload margin used. The tests hold the two to the same answers.
import { filter, isLayerOff } from "filter.js";
import { groundDistance, grown } from "geometry.js";

const TOLERANCE = 1e-9;

/** @typedef {{zone: Zone, key: number}} Entry */

/**
 * How far from a zone a source keeps its chunks.
 * @param {Zone} zone
 */
export function keepOf(zone) {
  return zone.distance + zone.margin + TOLERANCE;
}

/** It holds for the heights and the layers that the filter had when it was made. */
export class Demand {
  /** @param {Level} level */
  constructor(level) {
    this.level = level;
    this.lowest = filter.lowest;
    this.highest = filter.highest;
    /**
     * By the side of their squares. A zone is in the finest grid where it covers at most four.
     * @type {Map<number, Map<string, Entry[]>>}
     */
    this.grids = new Map();
    /** @type {Entry[]} */
    this.everywhere = [];
    /**
     * By the sum of some zones' keys, which are random and so stand for the set.
     * @type {Map<number, number>}
     */
    this.known = new Map();
    /** No zone of any kind wants a chunk whose layer is off. A hard ref may still pull it in. */
    this.off = new Set(level.chunks.filter(isLayerOff));
    this.zones = level.zones.filter(zone => zone.chunks.some(chunk => !this.off.has(chunk)));
    /** What streams, and is needed by something that loads on demand, can be loaded anywhere. */
    this.asked = level.chunks.filter(chunk => chunk.on_demand);
    this.zones.forEach(zone => this.add({ zone, key: Math.random() }));
    /** What is needed far from every cell and region. */
    this.least = this.loadOf(this.everywhere.map(entry => entry.zone)).bytes;
  }

  /** @param {Entry} entry */
  add(entry) {
    const reach = grown(entry.zone, keepOf(entry.zone));
    const side = 2 ** Math.ceil(Math.log2(Math.max(reach.u1 - reach.u0, reach.v1 - reach.v0, 1)));
    if (side === Infinity) {
      this.everywhere.push(entry);
      return;
    }
    const grid = this.grids.get(side) || new Map();
    this.grids.set(side, grid);
    for (let i = Math.floor(reach.u0 / side); i * side <= reach.u1; i++) {
      for (let j = Math.floor(reach.v0 / side); j * side <= reach.v1; j++) {
        const entries = grid.get(`${i} ${j}`) || [];
        entries.push(entry);
        grid.set(`${i} ${j}`, entries);
      }
    }
  }

  /**
   * The zones that reach a point on the ground, and the heights between which each does.
   * @param {number} u
   * @param {number} v
   */
  column(u, v) {
    const lists = [this.everywhere];
    this.grids.forEach((grid, side) =>
      lists.push(grid.get(`${Math.floor(u / side)} ${Math.floor(v / side)}`) || []),
    );
    const spans = [];
    for (const list of lists) {
      for (const { zone, key } of list) {
        const keep = keepOf(zone);
        const gap = groundDistance(zone, u, v);
        if (gap <= keep) {
          const rise = Math.sqrt(keep * keep - gap * gap);
          spans.push({ zone, key, low: zone.h0 - rise, high: zone.h1 + rise });
        }
      }
    }
    return spans;
  }

  /**
   * The most is needed at the bottom of some zone, so those are the only heights to try.
   * @param {Place} place
   */
  worstIn({ u, v, h }) {
    const spans = this.column(u, v);
    const heights = new Set([h ?? Math.max(this.lowest, -1e20)]);
    for (const { low } of h === undefined ? spans : []) {
      if (low > Math.max(this.lowest, -1e20) && low <= this.highest) {
        heights.add(low);
      }
    }
    let worst = { bytes: -1, spans };
    for (const height of heights) {
      const here = spans.filter(span => span.low <= height && height <= span.high);
      const key = here.reduce((sum, span) => sum + span.key, 0);
      const bytes = this.known.get(key) ?? this.loadOf(here.map(span => span.zone)).bytes;
      this.known.set(key, bytes);
      worst = bytes > worst.bytes ? { bytes, spans: here } : worst;
    }
    return worst;
  }

  /**
   * A height outside the chosen range gives way to the worst one inside it.
   * @param {Place} place
   * @returns {Load}
   */
  at({ u, v, h: asked }) {
    const isInRange = asked !== undefined && asked >= this.lowest && asked <= this.highest;
    const place = { u, v, h: isInRange ? asked : undefined };
    const { spans } = this.worstIn(place);
    const low = spans.reduce((most, span) => Math.max(most, span.low), this.lowest);
    const high = spans.reduce((least, span) => Math.min(least, span.high), this.highest);
    const h = place.h ?? (high - low < 1e20 ? (low + high) / 2 : undefined);
    return { ...this.loadOf(spans.map(span => span.zone)), h };
  }

  /**
   * @param {Zone[]} zones
   * @returns {Load}
   */
  loadOf(zones) {
    /** @type {Set<Chunk>} */
    const chunks = new Set();
    for (const zone of zones) {
      zone.chunks.forEach(chunk => chunk.streamed && !this.off.has(chunk) && chunks.add(chunk));
    }
    /** @type {Set<Resource>} */
    const resources = new Set();
    let bytes = this.level.floor;
    const addNeedsOf = (/** @type {Chunk} */ chunk) => {
      chunk.needs.forEach(needed => needed.streamed && chunks.add(needed));
      for (const resource of chunk.resources.map(each => each.owner || each)) {
        if (resource.streamed) {
          resources.add(resource);
        }
      }
    };
    this.asked.forEach(addNeedsOf);
    for (const chunk of chunks) {
      addNeedsOf(chunk);
      bytes += chunk.blocks;
    }
    for (const resource of resources) {
      bytes += resource.home === "buffer" ? resource.blocks : 0;
    }
    return { zones, chunks, resources, bytes };
  }
}
