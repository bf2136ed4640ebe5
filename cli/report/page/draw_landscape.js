// Terrains as shaded relief, and copies as a tint that is stronger where they stand closer.
import { fromBase64 } from "blocks.js";
import { filter, isLayerOff } from "filter.js";
import { canvasOf } from "heat.js";
import { world } from "world.js";

const HIGHEST = 4095;
const [V_AXIS, H_AXIS] = world.up === "y" ? [2, 1] : [1, 2];

/** Red, green and blue, from the lowest ground to the highest. */
const GROUND = [
  [52, 84, 104],
  [96, 124, 92],
  [148, 140, 104],
  [164, 148, 132],
  [232, 232, 236],
];
const TINTS = [
  [40, 200, 90],
  [250, 170, 60],
  [210, 120, 250],
  [90, 200, 250],
  [250, 240, 110],
  [250, 110, 130],
];

/** @type {Map<LandscapeEntry, HTMLCanvasElement>} */
const pictures = new Map();

/**
 * What the filter hides it by.
 * @param {LandscapeEntry} entry
 */
export function partOf(entry) {
  return entry.copies > 0 ? `copies ${entry.name}` : "Relief";
}

/**
 * @param {Level} level
 * @param {LandscapeEntry} entry
 */
export function tintOf(level, entry) {
  return TINTS[level.raw.landscape.filter(each => each.copies > 0).indexOf(entry) % TINTS.length];
}

/** @param {LandscapeEntry} entry */
export function rectOfEntry({ min, max }) {
  return { u0: min[0], v0: min[V_AXIS], u1: max[0], v1: max[V_AXIS] };
}

/**
 * False if there is nothing to draw.
 * @param {CanvasRenderingContext2D} context
 * @param {import("camera.js").Camera} camera
 * @param {Level} level
 */
export function drawLandscape(context, camera, level) {
  const shown = level.raw.landscape.filter(
    entry => !filter.hidden_parts.has(partOf(entry)) && !isLayerOff(level.chunks[entry.chunk]),
  );
  context.save();
  for (const entry of shown) {
    const picture = pictures.get(entry) || paint(level, entry);
    pictures.set(entry, picture);
    const [x, y, width, height] = camera.box(rectOfEntry(entry));
    context.imageSmoothingEnabled = true;
    // Copies that all stand in one line still show.
    context.drawImage(picture, x, y, Math.max(width, 2), Math.max(height, 2));
  }
  context.restore();
  return shown.length > 0;
}

/**
 * @param {Level} level
 * @param {LandscapeEntry} entry
 */
function paint(level, entry) {
  const { side } = entry;
  const values = new Uint16Array(fromBase64(entry.pixels).buffer);
  const colorAt =
    entry.copies > 0 ? densityOf(values, tintOf(level, entry)) : reliefOf(values, entry, level);
  const image = new ImageData(side, side);
  values.forEach((value, index) => {
    const row = Math.floor(index / side);
    const shownRow = level.runs_down ? row : side - 1 - row;
    if (value > 0) {
      image.data.set(colorAt(index), 4 * (shownRow * side + (index % side)));
    }
  });
  return canvasOf(image);
}

/**
 * A few copies far apart are drawn stronger than a carpet of them, which would hide the relief.
 * @param {Uint16Array} counts
 * @param {number[]} tint
 */
function densityOf(counts, tint) {
  const most = counts.reduce((one, other) => Math.max(one, other));
  const covered = counts.filter(count => count > 0).length / counts.length;
  const strongest = covered < 0.02 ? 255 : covered < 0.2 ? 130 : 40;
  return (/** @type {number} */ index) => [...tint, strongest * Math.sqrt(counts[index] / most)];
}

/**
 * The light comes from the top left of the screen.
 * @param {Uint16Array} heights
 * @param {LandscapeEntry} entry
 * @param {Level} level
 */
function reliefOf(heights, { min, max, side }, level) {
  const unit = ((max[H_AXIS] - min[H_AXIS]) / HIGHEST) * side;
  const across = unit / (max[0] - min[0]);
  const down = ((level.runs_down ? 1 : -1) * unit) / (max[V_AXIS] - min[V_AXIS]);
  return (/** @type {number} */ index) => {
    const height = heights[index];
    const rise = (/** @type {number} */ next) => (heights[next] || height) - height;
    const u = across * rise(index % side < side - 1 ? index + 1 : index);
    const v = down * rise(index + side);
    const light = 0.3 + 0.7 * Math.max(0, (1 + u + v) / Math.hypot(1, u, v));
    const place = (height / (HIGHEST + 1)) * (GROUND.length - 1);
    const [low, high] = GROUND.slice(Math.floor(place));
    return [
      ...low.map((each, channel) => light * (each + (high[channel] - each) * (place % 1))),
      255,
    ];
  };
}
