/** @type {Rect} */
export const EMPTY = { u0: Infinity, v0: Infinity, u1: -Infinity, v1: -Infinity };

/**
 * @param {number} u
 * @param {number} v
 * @returns {Rect}
 */
export function rectOf(u, v) {
  return { u0: u, v0: v, u1: u, v1: v };
}

/**
 * @param {Rect} rect
 * @param {number} by
 * @returns {Rect}
 */
export function grown({ u0, v0, u1, v1 }, by) {
  return { u0: u0 - by, v0: v0 - by, u1: u1 + by, v1: v1 + by };
}

/**
 * @param {Rect} one
 * @param {Rect} other
 * @returns {Rect}
 */
export function joined(one, other) {
  return {
    u0: Math.min(one.u0, other.u0),
    v0: Math.min(one.v0, other.v0),
    u1: Math.max(one.u1, other.u1),
    v1: Math.max(one.v1, other.v1),
  };
}

/**
 * @param {Rect} one
 * @param {Rect} other
 */
export function touch(one, other) {
  return one.u0 <= other.u1 && other.u0 <= one.u1 && one.v0 <= other.v1 && other.v0 <= one.v1;
}

/** @param {Rect} rect */
export function areaOf(rect) {
  return (rect.u1 - rect.u0) * (rect.v1 - rect.v0);
}

/**
 * The distance along the ground to a zone's box or polygon. Zero inside it.
 * @param {Zone} zone
 * @param {number} u
 * @param {number} v
 */
export function groundDistance(zone, u, v) {
  if (zone.corners.length === 0) {
    const gapU = Math.max(0, zone.u0 - u, u - zone.u1);
    const gapV = Math.max(0, zone.v0 - v, v - zone.v1);
    return Math.sqrt(gapU * gapU + gapV * gapV);
  }
  let nearest = Infinity;
  let isInside = true;
  let from = zone.corners[zone.corners.length - 1];
  for (const to of zone.corners) {
    const [edgeU, edgeV] = [to[0] - from[0], to[1] - from[1]];
    const [offsetU, offsetV] = [u - from[0], v - from[1]];
    isInside = isInside && edgeU * offsetV >= edgeV * offsetU;
    const share = (offsetU * edgeU + offsetV * edgeV) / (edgeU * edgeU + edgeV * edgeV);
    const along = Math.min(1, Math.max(0, share));
    nearest = Math.min(nearest, Math.hypot(offsetU - along * edgeU, offsetV - along * edgeV));
    from = to;
  }
  return isInside ? 0 : nearest;
}
