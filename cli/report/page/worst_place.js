// Finds the place that needs the most among the heights and layers that are shown.
//
// The bake holds only the worst place with everything on. For a filter that changes what is loaded
// there, this searches as baker/budget/worst_case.cpp does, by branch and bound: no point in a box
// needs more than the zones that touch the box, so a box is split only while it might beat the
// worst point so far. Two curved edges that nearly touch take very many boxes to part. So the
// search goes round several times, ever more finely, and has a limit of steps.
import { keepOf } from "demand.js";
import { groundDistance } from "geometry.js";

/** How many times a box may be cut in the middle, in each round. */
const HALVINGS = [6, 18, 60];
const MOST_STEPS = 8e6;
const AXES = [0, 1, 2];

/**
 * Points are `[u, v, h]`. A reach is a zone, with the box in which it keeps its chunks.
 * @typedef {{min: number[], max: number[]}} Box
 * @typedef {Box & {zone: Zone, core: Box}} Reach
 * @typedef {{box: Box, reaches: Reach[], bytes: number}} Candidate
 * @typedef {import("demand.js").Demand} Demand
 */

/**
 * @param {Demand} demand
 * @returns {Worst}
 */
export function findWorst(demand) {
  const { worst, zones } = demand.level;
  if (worst === null) {
    return { place: null, bytes: demand.least, isExact: true };
  }
  const isUnfiltered = demand.off.size === 0;
  const isInRange = Number(worst.h) >= demand.lowest && Number(worst.h) <= demand.highest;
  if (isUnfiltered && (isInRange || zones.every(zone => zone.h0 === -Infinity))) {
    return {
      place: isInRange ? worst : { u: worst.u, v: worst.v },
      bytes: demand.at(worst).bytes,
      isExact: true,
    };
  }
  return new Search(demand).run();
}

class Search {
  /** @param {Demand} demand */
  constructor(demand) {
    this.demand = demand;
    this.bytes = demand.least;
    /** @type {Place | null} */
    this.place = null;
    this.steps = 0;
    /** The most that a box which this round gave up on might need. */
    this.unsettled = Infinity;
  }

  /** @returns {Worst} */
  run() {
    const reaches = this.demand.zones.map(reachOf).filter(reach => reach.min[0] > -Infinity);
    const whole = this.candidate(this.wholeOf(reaches), reaches);
    for (const halvings of HALVINGS) {
      if (this.unsettled > this.bytes) {
        this.unsettled = 0;
        this.examine(whole, halvings);
      }
    }
    const place = this.place && this.tidied(this.place);
    return { place, bytes: this.bytes, isExact: this.unsettled <= this.bytes };
  }

  /**
   * A finite box, within the chosen heights, that has every different load in it.
   * @param {Reach[]} reaches
   * @returns {Box}
   */
  wholeOf(reaches) {
    const edges = AXES.map(axis =>
      reaches.flatMap(reach => [reach.min[axis], reach.max[axis]]).filter(Number.isFinite),
    );
    const [min, max] = [Math.min, Math.max].map(best =>
      edges.map(each => each.reduce((one, other) => best(one, other), each[0] ?? 0)),
    );
    for (const corner of [min, max]) {
      corner[2] = Math.min(Math.max(corner[2], this.demand.lowest), this.demand.highest);
    }
    return { min, max };
  }

  /** @param {Reach[]} reaches */
  bytesOf(reaches) {
    const zones = [...this.demand.everywhere, ...reaches].map(each => each.zone);
    const load = this.demand.loadOf(zones);
    this.steps += load.chunks.size + load.resources.size;
    return load.bytes;
  }

  /**
   * @param {Box} box
   * @param {Reach[]} nearby
   * @returns {Candidate}
   */
  candidate(box, nearby) {
    this.steps += nearby.length;
    const reaches = nearby.filter(reach => touches(reach, box));
    return { box, reaches, bytes: this.bytesOf(reaches) };
  }

  /**
   * @param {Candidate} candidate
   * @param {number} halvings How many more are allowed.
   */
  examine({ box, reaches, bytes }, halvings) {
    if (bytes <= this.bytes) {
      return;
    }
    const centre = centreOf(box);
    const found = this.candidate({ min: centre, max: centre }, reaches).bytes;
    if (found > this.bytes) {
      this.bytes = found;
      this.place = { u: centre[0], v: centre[1] };
    }
    const atEdge = cutAtEdge(box, reaches);
    const cut = atEdge || (halvings > 0 && cutInMiddle(box, reaches));
    if (!cut || this.steps > MOST_STEPS) {
      this.unsettled = Math.max(this.unsettled, bytes);
    } else if (bytes > this.bytes) {
      const moved = (/** @type {number[]} */ corner) =>
        corner.map((number, axis) => (axis === cut.axis ? cut.at : number));
      [
        this.candidate({ min: box.min, max: moved(box.max) }, reaches),
        this.candidate({ min: moved(box.min), max: box.max }, reaches),
      ]
        .sort((one, other) => other.bytes - one.bytes)
        .forEach(half => this.examine(half, atEdge ? halvings : halvings - 1));
    }
  }

  /**
   * A place that is as bad, and is easier to read: amid its zones, and in round numbers.
   * @param {Place} place
   */
  tidied(place) {
    const zones = this.demand.at(place).zones.filter(zone => zone.u0 > -Infinity);
    const amid = {
      u: zones.reduce((sum, zone) => sum + zone.u0 + zone.u1, 0) / (2 * zones.length),
      v: zones.reduce((sum, zone) => sum + zone.v0 + zone.v1, 0) / (2 * zones.length),
    };
    const rounded = [amid, place].flatMap(({ u, v }) =>
      [1, 100, 1e6].map(scale => ({
        u: Math.round(u * scale) / scale,
        v: Math.round(v * scale) / scale,
      })),
    );
    return rounded.find(each => this.demand.at(each).bytes >= this.bytes) || place;
  }
}

/**
 * @param {Zone} zone
 * @returns {Reach}
 */
function reachOf(zone) {
  const core = { min: [zone.u0, zone.v0, zone.h0], max: [zone.u1, zone.v1, zone.h1] };
  return {
    zone,
    core,
    min: core.min.map(edge => edge - keepOf(zone)),
    max: core.max.map(edge => edge + keepOf(zone)),
  };
}

/** @param {Box} box */
function centreOf({ min, max }) {
  return AXES.map(axis => (min[axis] + max[axis]) / 2);
}

/**
 * It is exact for a box that is one point. For a polygon and a larger box, it may say yes in vain.
 * @param {Reach} reach
 * @param {Box} box
 */
function touches({ zone, core, min, max }, box) {
  let squared = 0;
  for (const axis of AXES) {
    if (min[axis] >= box.max[axis] || max[axis] <= box.min[axis]) {
      return false;
    }
    squared += Math.max(0, core.min[axis] - box.max[axis], box.min[axis] - core.max[axis]) ** 2;
  }
  if (zone.corners.length === 0) {
    return Math.sqrt(squared) <= keepOf(zone);
  }
  const [u, v] = centreOf(box);
  return groundDistance(zone, u, v) - Math.hypot(box.max[0] - u, box.max[1] - v) <= keepOf(zone);
}

/**
 * The edge of a reach that is nearest to the middle of the box, if any runs through it.
 * @param {Box} box
 * @param {Reach[]} reaches
 */
function cutAtEdge(box, reaches) {
  let best = { axis: 0, at: 0, smallerPart: 0 };
  for (const reach of reaches) {
    for (const axis of AXES) {
      for (const at of [reach.min[axis], reach.max[axis]]) {
        const smallerPart = Math.min(at - box.min[axis], box.max[axis] - at);
        best = smallerPart > best.smallerPart ? { axis, at, smallerPart } : best;
      }
    }
  }
  return best.smallerPart > 0 && best;
}

/**
 * The middle of the longest side along which some zone's edge can curve or slant.
 * @param {Box} box
 * @param {Reach[]} reaches
 */
function cutInMiddle(box, reaches) {
  const length = (/** @type {number} */ axis) => box.max[axis] - box.min[axis];
  const matters = (/** @type {number} */ axis) =>
    reaches.some(
      ({ zone, core }) =>
        box.min[axis] < core.min[axis] ||
        box.max[axis] > core.max[axis] ||
        (zone.corners.length > 0 && core.min[axis] > -Infinity),
    );
  const axes = AXES.filter(axis => length(axis) > 0 && matters(axis));
  const [longest] = axes.sort((one, other) => length(other) - length(one));
  return longest !== undefined && { axis: longest, at: centreOf(box)[longest] };
}
