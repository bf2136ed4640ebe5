// All that is drawn on the map beside tiles and objects.
import { traceShape } from "draw_objects.js";
import { filter, isLayerOff, showsHeight } from "filter.js";
import { grown, touch } from "geometry.js";
import { short } from "wording.js";

/** @typedef {import("labels.js").Labels} Labels */

const CHUNK = "#c3cedd";
const REGION = "#5fe0c0";
const CHOSEN = "#ffe14d";
const SMALLEST_BOX = 3;
const MOST_BOXES = 5000;
const ROOMY_PADDING = 18;
const MOST_ROOMY_BOXES = 100;

export class Marks {
  /**
   * @param {CanvasRenderingContext2D} context
   * @param {import("camera.js").Camera} camera
   * @param {Level} level
   */
  constructor(context, camera, level) {
    const view = camera.view();
    const inView = filter.hidden_parts.has("Chunks")
      ? []
      : level.chunks.filter(
          chunk =>
            chunk.bounds &&
            touch(chunk.bounds, view) &&
            !isLayerOff(chunk) &&
            showsHeight(...chunk.heights),
        );
    this.isRoomy = inView.length <= MOST_ROOMY_BOXES;
    this.context = context;
    this.camera = camera;
    this.level = level;
    this.chunks =
      inView.length <= MOST_BOXES
        ? inView
        : inView.filter(chunk => this.boxOf(chunk)[2] >= SMALLEST_BOX * 4);
    this.chunksLeftOut = inView.length - this.chunks.length;
    this.regions = filter.hidden_parts.has("Regions")
      ? []
      : level.regions.filter(
          zone =>
            touch(grown(zone, zone.distance), view) &&
            showsHeight(zone.h0 - zone.distance, zone.h1 + zone.distance) &&
            (zone.chunks.length === 0 || !zone.chunks.every(isLayerOff)),
        );
  }

  /**
   * A box around a few objects stands clear of them, so that there is some of it to click.
   * @param {Chunk} chunk
   */
  boxOf(chunk) {
    const padding = chunk.has_edges ? 0 : this.isRoomy ? ROOMY_PADDING : SMALLEST_BOX;
    return this.camera.box(grown(/** @type {Rect} */ (chunk.bounds), padding / this.camera.zoom));
  }

  /**
   * The smallest box that is drawn around a point, of a chunk that is loaded there if there is one.
   * @param {number} x
   * @param {number} y
   * @param {Load} load
   */
  chunkAt(x, y, load) {
    const around = this.chunks.flatMap(chunk => {
      const [left, top, width, height] = this.boxOf(chunk);
      const isInside = x >= left && x <= left + width && y >= top && y <= top + height;
      const isAbsent = chunk.streamed && !load.chunks.has(chunk);
      return isInside ? [{ chunk, absence: Number(isAbsent), area: width * height }] : [];
    });
    return around.sort((one, other) => one.absence - other.absence || one.area - other.area)[0]
      ?.chunk;
  }

  drawBorders() {
    const { context } = this;
    context.strokeStyle = `${CHUNK}48`;
    this.chunks.forEach(chunk => context.strokeRect(...this.boxOf(chunk)));
    context.strokeStyle = `${REGION}${this.regions.length > 40 ? "48" : "c0"}`;
    context.setLineDash(this.regions.length > 400 || this.camera.zoom > 100 ? [] : [5, 4]);
    this.regions.forEach(zone => this.strokeZone(zone));
    context.setLineDash([]);
  }

  /** @param {Labels} labels */
  label(labels) {
    // A region that is named for its chunk, as those of editor maps are, needs no name of its own.
    for (const zone of this.regions.filter(each => each.name !== each.chunks[0]?.name)) {
      const [x, y, width, height] = this.camera.box(grown(zone, zone.distance));
      labels.add(zone.name, x + 3, y + height - 17, REGION, width);
    }
    for (const chunk of this.chunks) {
      const [x, y, width] = this.boxOf(chunk);
      if (this.isRoomy && !chunk.has_edges) {
        labels.add(chunk.name, x, y - 15, CHUNK, Infinity, chunk);
      } else {
        labels.add(chunk.name, x + 3, y + 3, CHUNK, width, chunk);
      }
    }
  }

  /**
   * Draws where a source wants the zone's chunks.
   * @param {Zone} zone
   */
  strokeZone(zone) {
    const { context, camera } = this;
    const [x, y, width, height] = camera.box(zone);
    const turns = [
      [x + width, y + height],
      [x, y + height],
      [x, y],
      [x + width, y],
    ];
    context.beginPath();
    zone.corners.forEach(([u, v]) => context.lineTo(camera.x(u), camera.y(v)));
    if (zone.corners.length === 0 && Number.isFinite(width)) {
      turns.forEach(([left, top], turn) =>
        context.arc(
          left,
          top,
          zone.distance * camera.zoom,
          (turn * Math.PI) / 2,
          ((turn + 1) * Math.PI) / 2,
        ),
      );
    }
    context.closePath();
    context.stroke();
  }

  /**
   * @param {Iterable<Chunk>} chunks
   * @param {string} color
   */
  shade(chunks, color = "#ffffff") {
    this.context.fillStyle = `${color}1c`;
    this.context.strokeStyle = `${color}d0`;
    for (const chunk of chunks) {
      if (chunk.bounds) {
        this.context.fillRect(...this.boxOf(chunk));
        this.context.strokeRect(...this.boxOf(chunk));
      }
    }
  }

  /**
   * @param {Place} place
   * @param {string} color
   */
  ring({ u, v }, color, radius = 9) {
    const { context, camera } = this;
    context.beginPath();
    context.arc(camera.x(u), camera.y(v), radius, 0, 2 * Math.PI);
    for (const [style, width] of /** @type {const} */ ([
      ["#000000", 5],
      [color, 2],
    ])) {
      context.strokeStyle = style;
      context.lineWidth = width;
      context.stroke();
    }
    context.lineWidth = 1;
  }

  /**
   * @param {number} object
   * @param {string} color
   */
  ringObject(object, color) {
    this.context.strokeStyle = color;
    if (traceShape(this.context, this.camera, this.level, object)) {
      this.context.stroke();
    }
    this.ring({ u: this.level.u[object], v: this.level.v[object] }, color);
  }

  /**
   * @param {Choice} choice
   * @param {Load | undefined} load What is loaded at its place.
   */
  drawChoice({ object, chunk, resource, region, place }, load) {
    this.shade(chunk ? [chunk] : resource?.holders || region?.chunks || load?.chunks || [], CHOSEN);
    this.context.strokeStyle = REGION;
    this.context.lineWidth = 2;
    (region ? [region] : chunk?.zones || []).forEach(zone => this.strokeZone(zone));
    this.context.lineWidth = 1;
    if (object !== undefined && object < this.level.placed) {
      this.ringObject(object, CHOSEN);
    }
    if (place) {
      this.ring(place, CHOSEN, 5);
    }
  }

  /**
   * @param {Labels} labels
   * @param {Place | null} worst
   */
  drawWorst(labels, worst) {
    if (worst) {
      this.ring(worst, "#ffffff", 11);
      this.ring(worst, "#ffffff", 2);
      labels.add("Worst place", this.camera.x(worst.u) + 16, this.camera.y(worst.v) - 7, "#ffffff");
    }
  }

  /**
   * @param {Labels} labels
   * @param {string} axis The name of `v`.
   */
  drawRuler(labels, axis) {
    const { context, camera } = this;
    const power = 10 ** Math.floor(Math.log10(140 / camera.zoom));
    const length = power * ([5, 2].find(step => step * power * camera.zoom <= 140) || 1);
    const text = length < 0.01 ? length.toPrecision(1) : short(length);
    context.fillStyle = CHUNK;
    context.fillRect(12, camera.height - 14, length * camera.zoom, 2);
    labels.add(
      `${text}    x →  ${axis} ${camera.down > 0 ? "↓" : "↑"}`,
      10,
      camera.height - 32,
      CHUNK,
    );
  }
}
