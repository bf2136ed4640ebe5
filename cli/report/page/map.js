// The map: what it shows, and when it is drawn.
import { Camera } from "camera.js";
import { Demand } from "demand.js";
import { byId, inputById } from "dom.js";
import { drawLandscape, rectOfEntry } from "draw_landscape.js";
import { Marks } from "draw_marks.js";
import { ObjectsInView } from "draw_objects.js";
import { drawTiles } from "draw_tiles.js";
import { filter, heightTexts } from "filter.js";
import { EMPTY, areaOf, grown, joined, rectOf } from "geometry.js";
import { Heat } from "heat.js";
import { Labels } from "labels.js";
import { boundsOf } from "level.js";
import { showNotice } from "notice.js";
import { objectsOf, world } from "world.js";
import { findWorst } from "worst_place.js";

/**
 * All that the figures of memory depend on, as text to compare.
 * @param {Level} level
 */
function basisOf(level) {
  return JSON.stringify([level.name, filter.heat, heightTexts(), ...filter.layers_off]);
}

export class LevelMap {
  /** @param {Level} level */
  constructor(level) {
    this.canvas = /** @type {HTMLCanvasElement} */ (byId("map"));
    this.context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    /** All but what follows the pointer, so that pointing draws next to nothing. */
    this.still = /** @type {CanvasRenderingContext2D} */ (
      document.createElement("canvas").getContext("2d")
    );
    this.camera = new Camera();
    /** @type {Choice} */
    this.choice = { level };
    /** @type {number[] | undefined} */
    this.only = undefined;
    this.basis = basisOf(level);
    this.demand = new Demand(level);
    this.worst = findWorst(this.demand);
    this.heat = new Heat(this.demand, this.worst, filter.heat, () => this.redraw());
    this.objects = new ObjectsInView(this.camera, level);
    this.marks = new Marks(this.context, this.camera, level);
    this.labels = new Labels(this.still);
    /** Called when a frame is drawn with the camera somewhere new. */
    this.moved = () => {};
    this.drawnView = "";
    /** @type {{load: Load, object?: number} | null} */
    this.pointed = null;
    this.isStale = true;
    this.isScheduled = false;
    this.needsFit = true;
    new ResizeObserver(() => this.redraw()).observe(this.canvas);
  }

  /** @param {Choice} choice */
  choose(choice) {
    this.needsFit ||= choice.level !== this.choice.level;
    this.choice = choice;
    this.only = objectsOf(choice);
    this.refilter();
    this.measure();
  }

  /** Works the memory out again, if the level or the filter has changed in a way that matters. */
  refilter() {
    const { level } = this.choice;
    const basis = basisOf(level);
    if (basis !== this.basis) {
      this.basis = basis;
      this.demand = new Demand(level);
      this.worst = findWorst(this.demand);
      this.heat.stop();
      this.heat = new Heat(this.demand, this.worst, filter.heat, () => this.redraw());
      this.pointed = null;
    }
    this.heat.showScale();
    inputById("worst").disabled = this.worst.place === null;
    this.redraw();
  }

  /** False while the map is hidden. */
  measure() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (width > 0 && height > 0) {
      Object.assign(this.camera, { width, height, down: this.choice.level.runs_down ? 1 : -1 });
      if (this.needsFit) {
        this.needsFit = false;
        this.fit();
      }
    }
    return width > 0 && height > 0;
  }

  fit() {
    const { level } = this.choice;
    // A sea or a sky would leave the land a speck.
    const terrains = level.raw.landscape.filter(entry => entry.copies === 0);
    const bounds = terrains.length > 0 ? terrains.map(rectOfEntry).reduce(joined) : level.bounds;
    const worst = this.worst.place;
    this.camera.fit(worst ? joined(bounds, rectOf(worst.u, worst.v)) : bounds);
    this.redraw();
  }

  /** Moves to what is chosen, with enough around it to tell where that is. */
  reveal() {
    const { level, object, chunk, resource, region, place } = this.choice;
    const chunks = chunk
      ? [chunk]
      : resource?.holders || (place ? [...this.demand.at(place).chunks] : []);
    const rect = [
      ...chunks.map(each => each.bounds),
      object !== undefined && object < level.placed ? boundsOf(level, object) : null,
      region && grown(region, region.distance),
      place && rectOf(place.u, place.v),
    ].reduce((/** @type {Rect} */ all, part) => (part ? joined(all, part) : all), EMPTY);
    if (this.only) {
      this.fit();
    } else if (rect !== EMPTY) {
      const spacing = Math.sqrt(areaOf(level.bounds) / Math.max(level.placed, 1));
      const around = Math.min(5 * spacing, Math.sqrt(areaOf(level.bounds)) / 10);
      this.camera.fit(grown(rect, Math.max(around, (rect.u1 - rect.u0) / 4)));
    }
  }

  /**
   * What a click chooses: a chunk by its name, or else an object, or else the place and its chunk.
   * @param {number} x
   * @param {number} y
   * @returns {Choice}
   */
  choiceAt(x, y) {
    const { level } = this.choice;
    const place = this.camera.placeAt(x, y);
    const named = this.labels.chunkAt(x, y);
    const object = this.objects.pick(place);
    if (named || object !== undefined) {
      return named ? { level, chunk: named } : { level, object };
    }
    return { level, place, chunk: this.marks.chunkAt(x, y, this.demand.at(place)) };
  }

  redraw(isStale = true) {
    this.isStale = this.isStale || isStale;
    this.canvas.setAttribute("aria-busy", "true");
    if (!this.isScheduled) {
      requestAnimationFrame(() => this.draw());
      this.isScheduled = true;
    }
  }

  draw() {
    if (this.measure()) {
      if (this.isStale) {
        this.drawStill();
      }
      this.clear(this.context);
      this.context.drawImage(this.still.canvas, 0, 0, this.camera.width, this.camera.height);
      this.marks.context = this.context;
      this.marks.shade(this.pointed?.load.chunks || []);
      if (this.pointed?.object !== undefined) {
        this.marks.ringObject(this.pointed.object, "#ffffff");
      }
      this.isStale = false;
      if (this.camera.text() !== this.drawnView) {
        this.drawnView = this.camera.text();
        this.moved();
      }
    }
    this.isScheduled = false;
    this.canvas.setAttribute("aria-busy", String(this.heat.isBusy));
  }

  /** @param {CanvasRenderingContext2D} context */
  clear(context) {
    const [width, height] = [this.camera.width, this.camera.height].map(length =>
      Math.round(length * devicePixelRatio),
    );
    if (context.canvas.width !== width || context.canvas.height !== height) {
      Object.assign(context.canvas, { width, height });
    }
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, this.camera.width, this.camera.height);
  }

  drawStill() {
    const { still: context, camera, choice } = this;
    const { level } = choice;
    this.clear(context);
    const hasLandscape = drawLandscape(context, camera, level);
    const hasTiles = level.raw.patches.length > 0 && !filter.hidden_parts.has("Tiles");
    if (hasTiles) {
      drawTiles(context, camera, level);
    }
    // Over tiles, the heat gives way as the reader comes close enough to want to see them.
    const tilePixels = hasTiles ? level.raw.patches[0].cell[0] * camera.zoom : 0;
    const overTiles = Math.min(0.75, Math.max(0.15, 0.95 - tilePixels / 8));
    context.globalAlpha = hasTiles ? overTiles : hasLandscape ? 0.3 : 1;
    this.heat.draw(context, camera);
    context.globalAlpha = 1;
    this.marks = new Marks(context, camera, level);
    this.marks.drawBorders();
    this.objects = new ObjectsInView(camera, level, this.only);
    this.objects.draw(context);
    this.marks.drawChoice(choice, choice.place && this.demand.at(choice.place));
    const labels = (this.labels = new Labels(context));
    this.marks.drawRuler(labels, world.up === "y" ? "z" : "y");
    this.marks.drawWorst(labels, this.worst.place);
    if (!filter.hidden_parts.has("Names")) {
      this.objects.label(labels);
      this.marks.label(labels);
    }
    showNotice(this);
  }
}
