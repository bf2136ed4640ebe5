// The map: what it shows, and when it is drawn.
import { Camera } from "camera.js";
import { Demand } from "demand.js";
import { byId } from "dom.js";
import { Marks } from "draw_marks.js";
import { ObjectsInView } from "draw_objects.js";
import { drawTiles } from "draw_tiles.js";
import { EMPTY, areaOf, grown, joined, rectOf, touch } from "geometry.js";
import { Heat } from "heat.js";
import { Labels } from "labels.js";
import { counted } from "wording.js";
import { boundsOf, objectsOf, world } from "world.js";

export class LevelMap {
  /**
   * @param {Level} level
   * @param {Filter} filter
   */
  constructor(level, filter) {
    this.canvas = /** @type {HTMLCanvasElement} */ (byId("map"));
    this.context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    /** All but what follows the pointer, so that pointing draws next to nothing. */
    this.still = /** @type {CanvasRenderingContext2D} */ (
      document.createElement("canvas").getContext("2d")
    );
    this.camera = new Camera();
    this.filter = filter;
    /** @type {Choice} */
    this.choice = { level };
    /** @type {number[] | undefined} */
    this.only = undefined;
    this.demand = new Demand(level, filter);
    this.heat = new Heat(this.demand, "off", () => this.redraw());
    this.objects = new ObjectsInView(this.camera, level, filter);
    this.marks = new Marks(this.context, this.camera, level, filter);
    /** @type {{load: Load, object?: number} | null} */
    this.pointed = null;
    this.isStale = true;
    this.isScheduled = false;
    this.needsFit = true;
    this.refilter();
    new ResizeObserver(() => this.redraw()).observe(this.canvas);
  }

  /** @param {Choice} choice */
  choose(choice) {
    const isNewLevel = choice.level !== this.choice.level;
    this.choice = choice;
    this.only = objectsOf(choice);
    if (isNewLevel) {
      this.needsFit = true;
      this.refilter();
    }
    this.measure();
    this.redraw();
  }

  refilter() {
    this.demand = new Demand(this.choice.level, this.filter);
    this.heat.stop();
    this.heat = new Heat(this.demand, this.filter.heat, () => this.redraw());
    this.heat.showScale();
    this.pointed = null;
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
    const { bounds, worst } = this.choice.level;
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
   * The smallest chunk that is drawn around a place.
   * @param {Place} place
   */
  chunkAt({ u, v }) {
    const around = grown(rectOf(u, v), 1 / this.camera.zoom);
    return this.marks.chunks
      .filter(chunk => touch(chunk.bounds || EMPTY, around))
      .sort((one, other) => areaOf(one.bounds || EMPTY) - areaOf(other.bounds || EMPTY))[0];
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
    const { still: context, camera, filter, choice } = this;
    const { level } = choice;
    this.clear(context);
    const hasTiles = level.raw.patches.length > 0 && !filter.hidden_parts.has("Tiles");
    if (hasTiles) {
      drawTiles(context, camera, level);
    }
    // Over tiles, the heat gives way as the reader comes close enough to want to see them.
    const tilePixels = hasTiles ? level.raw.patches[0].cell[0] * camera.zoom : 0;
    context.globalAlpha = hasTiles ? Math.min(0.75, Math.max(0.15, 0.95 - tilePixels / 8)) : 1;
    this.heat.draw(context, camera);
    context.globalAlpha = 1;
    this.marks = new Marks(context, camera, level, filter);
    this.marks.drawBorders();
    this.objects = new ObjectsInView(camera, level, filter, this.only);
    this.objects.draw(context);
    this.marks.drawChoice(choice, choice.place && this.demand.at(choice.place));
    const labels = new Labels(context);
    this.marks.drawRuler(labels, world.up === "y" ? "z" : "y");
    this.marks.drawWorst(labels);
    if (!filter.hidden_parts.has("Names")) {
      this.objects.label(labels);
      this.marks.label(labels);
    }
    this.showNotice();
  }

  showNotice() {
    const { count, drawn } = this.objects;
    const { chunksLeftOut } = this.marks;
    const notice = [
      drawn < count && `Showing ${counted(drawn)} of the ${counted(count, "object")} in view.`,
      chunksLeftOut > 0 && `${counted(chunksLeftOut, "chunk")} too small to outline.`,
      (drawn < count || chunksLeftOut > 0) && "Zoom in to see them all.",
      this.only && "Only the objects in the list are shown.",
      this.choice.level.placed === 0 && "This level has no objects.",
    ]
      .filter(Boolean)
      .join(" ");
    byId("notice").textContent = notice;
    byId("notice").hidden = notice === "";
  }
}
