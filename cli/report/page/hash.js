// XXH3 with 64 bits and no seed, by which a bake names objects. With it, the page finds an id in a
// bake whose names were stripped. The steps and the constants are those of xxHash's specification.
import { fromBase64 } from "blocks.js";

const SECRET = new DataView(
  fromBase64(
    "uP5sOSOkS758AYEs9yGtHN7UbemDkJfbckCkpLezZx/LeeZOzMDleIJa0H3M/3IhuAhGdPdDJI7gNZDmgTomTD" +
      "woUruRwwDLiNBlixtTLqNxZEiXog35TjgZ70ap3qzYqPp2P+OcND/53LvHxwtPHYpR4EvNtFkxyJ9+ydl4c2Tq" +
      "xayDNNPrw8WBoP/6E2PrFw3dUbfw2knTFlUmKdRonisWvlh9R6H8j/i40XrQMc5FyzqPlRYEKK/X+8q7S0B+",
  ).buffer,
);
const PRIME32 = [0x9e3779b1n, 0x85ebca77n, 0xc2b2ae3dn];
const PRIME64 = [
  0x9e3779b185ebca87n,
  0xc2b2ae3d27d4eb4fn,
  0x165667b19e3779f9n,
  0x85ebca77c2b2ae63n,
  0x27d4eb2f165667c5n,
];
const STRIPE_BYTES = 64;
const BLOCK_STRIPES = 16;

const wrap = (/** @type {bigint} */ number) => BigInt.asUintN(64, number);
const read = (/** @type {DataView} */ view, /** @type {number} */ at) =>
  view.getBigUint64(at, true);
const secret = (/** @type {number} */ at) => read(SECRET, at);

/**
 * The hash of an object's full name, as sixteen hexadecimal digits.
 * @param {string} level
 * @param {string} id Not empty, so that the full name has at least three bytes.
 */
export function hashOfId(level, id) {
  const input = new DataView(new TextEncoder().encode(`${level}:${id}`).buffer);
  const size = input.byteLength;
  const hash =
    size <= 3
      ? ofThree
      : size <= 8
        ? ofEight
        : size <= 16
          ? ofSixteen
          : size <= 240
            ? ofMedium
            : ofLong;
  return hash(input, size).toString(16).padStart(16, "0");
}

/** @type {(one: bigint, other: bigint) => bigint} */
const foldedProduct = (one, other) => wrap(one * other) ^ ((one * other) >> 64n);

/** @param {bigint} sum */
function avalanche(sum) {
  const mixed = wrap((wrap(sum) ^ (wrap(sum) >> 37n)) * 0x165667919e3779f9n);
  return mixed ^ (mixed >> 32n);
}

/** @typedef {(input: DataView, size: number) => bigint} Hash */

/** @type {Hash} */
function ofThree(input, size) {
  const [first, middle, last] = [0, size >> 1, size - 1].map(at => input.getUint8(at));
  const word = (first << 16) | (middle << 24) | last | (size << 8);
  let hash = BigInt((word ^ SECRET.getUint32(0, true) ^ SECRET.getUint32(4, true)) >>> 0);
  hash = wrap(hash * PRIME64[1]);
  hash = wrap((hash ^ (hash >> 29n)) * PRIME64[2]);
  return hash ^ (hash >> 32n);
}

/** @type {Hash} */
function ofEight(input, size) {
  const multiplier = 0x9fb21c651e98df25n;
  const [first, last] = [0, size - 4].map(at => BigInt(input.getUint32(at, true)));
  let hash = (last + (first << 32n)) ^ secret(8) ^ secret(16);
  const rotated = (/** @type {bigint} */ bits) => wrap(hash << bits) | (hash >> (64n - bits));
  hash = wrap((hash ^ rotated(49n) ^ rotated(24n)) * multiplier);
  hash = wrap((hash ^ ((hash >> 35n) + BigInt(size))) * multiplier);
  return hash ^ (hash >> 28n);
}

/** @type {Hash} */
function ofSixteen(input, size) {
  const low = read(input, 0) ^ secret(24) ^ secret(32);
  const high = read(input, size - 8) ^ secret(40) ^ secret(48);
  const swapped = new DataView(BigUint64Array.of(low).buffer).getBigUint64(0, false);
  return avalanche(BigInt(size) + swapped + high + foldedProduct(low, high));
}

/** @type {Hash} */
function ofMedium(input, size) {
  const mix = (/** @type {number} */ at, /** @type {number} */ key) =>
    foldedProduct(read(input, at) ^ secret(key), read(input, at + 8) ^ secret(key + 8));
  let sum = BigInt(size) * PRIME64[0];
  if (size <= 128) {
    for (let step = 0; step * 32 < size; step++) {
      sum += mix(16 * step, 32 * step) + mix(size - 16 * (step + 1), 32 * step + 16);
    }
    return avalanche(sum);
  }
  for (let step = 0; step < size >> 4; step++) {
    sum += mix(16 * step, step < 8 ? 16 * step : 16 * (step - 8) + 3);
    sum = step === 7 ? avalanche(sum) : sum;
  }
  return avalanche(sum + mix(size - 16, 119));
}

/** @type {Hash} */
function ofLong(input, size) {
  let lanes = [PRIME32[2], ...PRIME64.slice(0, 4), PRIME32[1], PRIME64[4], PRIME32[0]];
  const addStripe = (/** @type {number} */ at, /** @type {number} */ key) => {
    lanes = lanes.map((sum, lane) => {
      const keyed = read(input, at + 8 * lane) ^ secret(key + 8 * lane);
      return wrap(sum + read(input, at + 8 * (lane ^ 1)) + (keyed & 0xffffffffn) * (keyed >> 32n));
    });
  };
  for (let stripe = 0; (stripe + 1) * STRIPE_BYTES < size; stripe++) {
    addStripe(stripe * STRIPE_BYTES, 8 * (stripe % BLOCK_STRIPES));
    if ((stripe + 1) % BLOCK_STRIPES === 0) {
      lanes = lanes.map((sum, lane) =>
        wrap((sum ^ (sum >> 47n) ^ secret(128 + 8 * lane)) * PRIME32[0]),
      );
    }
  }
  addStripe(size - STRIPE_BYTES, 121);
  const keyed = lanes.map((sum, lane) => sum ^ secret(11 + 8 * lane));
  const products = [0, 2, 4, 6].map(lane => foldedProduct(keyed[lane], keyed[lane + 1]));
  return avalanche(products.reduce((sum, product) => sum + product, BigInt(size) * PRIME64[0]));
}
