// What can be loaded at a place, by the rules of baker/budget/demand.hpp: for one source, with
// every unload margin used. The tests hold the two to the same answers.
import { groundDistance, grown } from "geometry.js";

const TOLERANCE = 1e-9;

/** @typedef {{zone: Zone, key: number}} Entry */

export class Demand {
  /**
   * @param {Level} level
   * @param {Filter} filter
   */
  constructor(level, filter) {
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
    level.zones
      .filter(zone => !zone.layer || !filter.layers_off.has(zone.layer))
      .forEach(zone => this.add({ zone, key: Math.random() }));
  }

  /** @param {Entry} entry */
  add(entry) {
    const reach = grown(entry.zone, entry.zone.distance + entry.zone.margin + TOLERANCE);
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
        const keep = zone.distance + zone.margin + TOLERANCE;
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
   * @param {Place} place
   * @returns {Load}
   */
  at(place) {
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
    const chunks = new Set(zones.flatMap(zone => zone.chunks).filter(chunk => chunk.streamed));
    /** @type {Set<Resource>} */
    const resources = new Set();
    let bytes = this.level.floor;
    for (const chunk of chunks) {
      chunk.needs.forEach(needed => needed.streamed && chunks.add(needed));
      chunk.resources.forEach(resource => resource.streamed && resources.add(resource));
      bytes += chunk.blocks;
    }
    for (const resource of resources) {
      bytes += resource.blocks;
    }
    return { zones, chunks, resources, bytes };
  }
}
