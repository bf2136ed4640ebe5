// The tiles of Tiled and LDtk maps, from their swatches.
import { fromBase64 } from "blocks.js";
import { showsObject } from "filter.js";
import { touch } from "geometry.js";
import { canvasOf } from "heat.js";
import { world } from "world.js";

const SIDE = world.swatch_side;
const swatches = new Uint32Array(fromBase64(world.swatches).buffer);

/** @type {Map<Patch, HTMLCanvasElement>} */
const pictures = new Map();

/**
 * @param {CanvasRenderingContext2D} context
 * @param {import("camera.js").Camera} camera
 * @param {Level} level
 */
export function drawTiles(context, camera, level) {
  const view = camera.view();
  context.save();
  for (const patch of level.raw.patches) {
    const [u0, v0] = [level.u[patch.object], level.v[patch.object]];
    const rows = Math.ceil(patch.tiles.length / patch.width);
    const rect = { u0, v0, u1: u0 + patch.width * patch.cell[0], v1: v0 + rows * patch.cell[1] };
    if (touch(rect, view) && showsObject(level, patch.object)) {
      const picture = pictures.get(patch) || paint(patch, rows);
      pictures.set(patch, picture);
      // Whole pixels, so that neighbours meet with no seam.
      const [left, top, width, height] = camera.box(rect);
      const [x, y, right, bottom] = [left, top, left + width, top + height].map(Math.round);
      context.imageSmoothingEnabled = width < picture.width;
      context.globalAlpha = patch.opacity;
      context.drawImage(picture, x, y, right - x, bottom - y);
    }
  }
  context.restore();
}

/**
 * @param {Patch} patch
 * @param {number} rows
 */
function paint(patch, rows) {
  const image = new ImageData(patch.width * SIDE, rows * SIDE);
  const pixels = new Uint32Array(image.data.buffer);
  patch.tiles.forEach((swatch, index) => {
    const corner =
      Math.floor(index / patch.width) * SIDE * image.width + (index % patch.width) * SIDE;
    for (let pixel = 0; swatch > 0 && pixel < SIDE * SIDE; pixel++) {
      pixels[corner + Math.floor(pixel / SIDE) * image.width + (pixel % SIDE)] =
        swatches[(swatch - 1) * SIDE * SIDE + pixel];
    }
  });
  return canvasOf(image);
}
