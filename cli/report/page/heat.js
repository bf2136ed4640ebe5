// The heat map. It is worked out for the current view between frames, coarsely and then finely, and
// the last one is shown in the meantime.
import { Camera } from "camera.js";
import { byId, fill, make } from "dom.js";
import { world } from "world.js";
import { size } from "wording.js";

const RAMP = [
  [17, 21, 28],
  [26, 34, 74],
  [66, 36, 96],
  [120, 42, 76],
  [172, 74, 30],
];
const PASSES = [12, 2];
const SLICE_MS = 8;

export class Heat {
  /**
   * @param {import("demand.js").Demand} demand
   * @param {Worst} worst
   * @param {string} mode
   * @param {() => void} changed
   */
  constructor(demand, worst, mode, changed) {
    const { level } = demand;
    this.demand = demand;
    this.changed = changed;
    this.isShown = mode !== "off" && level.worst !== null;
    this.isBudget = mode === "budget" && world.budget > 0;
    this.most = worst.bytes;
    this.mostText = `worst ${worst.isExact ? "" : "at least "}${size(worst.bytes)}`;
    this.low = demand.least;
    this.high = this.isBudget ? world.budget : Math.max(this.most, this.low + 1);
    /** @type {{image: HTMLCanvasElement, rect: Rect} | null} */
    this.last = null;
    this.wanted = "";
    this.isBusy = false;
  }

  showScale() {
    const mark = make("div");
    mark.style.left = `${(100 * (this.most - this.low)) / (this.high - this.low)}%`;
    const ramp = make("div.ramp", mark);
    ramp.style.background = `linear-gradient(to right, ${RAMP.map(color => `rgb(${color})`)})`;
    byId("scale").hidden = !this.isShown;
    fill(byId("scale"), [
      make("div.ends", make("span", "Memory in use"), make("span", this.mostText)),
      ramp,
      make(
        "div.ends.quiet",
        make("span", size(this.low)),
        make("span", `${this.isBudget ? "budget " : ""}${size(this.high)}`),
      ),
    ]);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   */
  draw(context, camera) {
    if (this.last) {
      context.imageSmoothingEnabled = false;
      context.drawImage(this.last.image, ...camera.box(this.last.rect));
    }
    const view = JSON.stringify(camera);
    if (this.isShown && view !== this.wanted) {
      this.wanted = view;
      this.isBusy = true;
      this.refresh(Object.assign(new Camera(), camera), view);
    }
  }

  stop() {
    this.wanted = "";
  }

  /**
   * @param {Camera} camera
   * @param {string} view
   */
  async refresh(camera, view) {
    await pause(this.last ? 60 : 0);
    let rested = performance.now();
    for (const step of PASSES) {
      const pixels = new ImageData(Math.ceil(camera.width / step), Math.ceil(camera.height / step));
      for (let index = 0; index < pixels.data.length / 4; index++) {
        if (index % 16 === 0 && performance.now() - rested > SLICE_MS) {
          await pause(0);
          rested = performance.now();
        }
        if (this.wanted !== view) {
          return;
        }
        const [column, row] = [index % pixels.width, Math.floor(index / pixels.width)];
        const place = camera.placeAt((column + 0.5) * step, (row + 0.5) * step);
        pixels.data.set(this.colorOf(this.demand.worstIn(place).bytes), index * 4);
      }
      const [from, to] = [
        camera.placeAt(0, 0),
        camera.placeAt(pixels.width * step, pixels.height * step),
      ];
      const rect = { u0: from.u, v0: Math.min(from.v, to.v), u1: to.u, v1: Math.max(from.v, to.v) };
      this.last = { image: canvasOf(pixels), rect };
      this.isBusy = step !== PASSES[PASSES.length - 1];
      this.changed();
    }
  }

  /** @param {number} bytes */
  colorOf(bytes) {
    const share = Math.min(1, Math.max(0, (bytes - this.low) / (this.high - this.low)));
    const along = share * (RAMP.length - 1);
    const stop = Math.min(Math.floor(along), RAMP.length - 2);
    const mixed = RAMP[stop].map(
      (from, part) => from + (RAMP[stop + 1][part] - from) * (along - stop),
    );
    return [...mixed, share > 0 ? 255 : 0];
  }
}

/** @param {ImageData} pixels */
export function canvasOf(pixels) {
  const canvas = document.createElement("canvas");
  canvas.width = pixels.width;
  canvas.height = pixels.height;
  canvas.getContext("2d")?.putImageData(pixels, 0, 0);
  return canvas;
}

/** @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise(resolve => setTimeout(resolve, milliseconds));
}
