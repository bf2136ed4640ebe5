// Objects on the map: which are in view, which of those are drawn, and which is under the pointer.
import { filter, showsObject } from "filter.js";
import { areaOf, rectOf, touch } from "geometry.js";
import { boundsOf, isEditorPart } from "level.js";
import { colorOf } from "world.js";

/** @typedef {import("camera.js").Camera} Camera */

const MOST_DRAWN = 16000;
const MOST_IN_DETAIL = 3000;
const MOST_LABELLED = 300;

/** A type with no more than this in view is never thinned out. */
const RARE = 100;

export class ObjectsInView {
  /**
   * @param {Camera} camera
   * @param {Level} level
   * @param {number[]} [only] The objects to choose from, if not all.
   */
  constructor(camera, level, only) {
    const { type_names: names, types } = level.raw.objects;
    const view = camera.view();
    const isListed = names.map(name => only !== undefined || !isEditorPart(name));
    const isShown = names.map(name => !filter.hidden_types.has(name));
    const byType = names.map(() => /** @type {number[]} */ ([]));
    const { u, v, outlines } = level;
    const isInView = (/** @type {number} */ object) =>
      (u[object] >= view.u0 &&
        u[object] <= view.u1 &&
        v[object] >= view.v0 &&
        v[object] <= view.v1) ||
      (outlines.size > 0 && outlines.has(object) && touch(boundsOf(level, object), view));
    let [listed, shown] = [0, 0];
    for (let index = 0; index < (only || u).length; index++) {
      const object = only ? only[index] : index;
      if (object < level.placed && isListed[types[object]]) {
        listed++;
        if (isShown[types[object]] && showsObject(level, object)) {
          shown++;
          if (isInView(object)) {
            byType[types[object]].push(object);
          }
        }
      }
    }
    /** Whether the filter leaves none, in view or out of it. */
    this.hidesAll = listed > 0 && shown === 0;
    this.camera = camera;
    this.level = level;
    this.count = byType.reduce((sum, objects) => sum + objects.length, 0);
    // A power of two, so that zooming in only ever adds objects.
    const stride = 2 ** Math.max(0, Math.ceil(Math.log2(this.count / MOST_DRAWN)));
    this.byType = byType.map(objects =>
      objects.length > RARE ? objects.filter(object => object % stride === 0) : objects,
    );
    this.drawn = this.byType.reduce((sum, objects) => sum + objects.length, 0);
  }

  /** @param {CanvasRenderingContext2D} context */
  draw(context) {
    const { camera, level } = this;
    const side = this.drawn > MOST_IN_DETAIL ? 2 : 0;
    const order = [...this.byType.entries()].sort((one, other) => other[1].length - one[1].length);
    for (const [type, objects] of order) {
      context.fillStyle = context.strokeStyle = colorOf(level.raw.objects.type_names[type]);
      for (const object of objects) {
        const [x, y] = [camera.x(level.u[object]), camera.y(level.v[object])];
        if (side > 0) {
          context.fillRect(Math.round(x) - 1, Math.round(y) - 1, side, side);
        } else {
          this.drawInDetail(context, object, x, y);
        }
      }
    }
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} object
   * @param {number} x
   * @param {number} y
   */
  drawInDetail(context, object, x, y) {
    const outline = this.level.outlines.get(object);
    if (outline?.is_map) {
      return;
    }
    if (traceShape(context, this.camera, this.level, object)) {
      context.globalAlpha = outline ? 0.8 : 0.35;
      context.stroke();
      context.globalAlpha = 1;
    }
    if (!outline) {
      context.beginPath();
      context.arc(x, y, this.drawn > MOST_LABELLED ? 2.2 : 4, 0, 2 * Math.PI);
      context.fill();
    }
  }

  /** @param {import("labels.js").Labels} labels */
  label(labels) {
    const { camera, level } = this;
    for (const object of this.drawn <= MOST_LABELLED ? this.byType.flat() : []) {
      if (!level.outlines.has(object)) {
        const [x, y] = [camera.x(level.u[object]), camera.y(level.v[object])];
        labels.add(level.raw.objects.ids[object], x + 7, y - 7, "#e3e8ef");
      }
    }
  }

  /**
   * The nearest drawn object within a few pixels, else the smallest outline around the place.
   * @param {Place} place
   */
  pick({ u, v }) {
    const { level } = this;
    let nearest = { object: -1, gap: (this.drawn > MOST_IN_DETAIL ? 2 : 7) / this.camera.zoom };
    let smallest = { object: -1, area: Infinity };
    for (const object of this.byType.flat()) {
      const outline = level.outlines.get(object);
      const gap = Math.hypot(level.u[object] - u, level.v[object] - v);
      nearest = !outline && gap < nearest.gap ? { object, gap } : nearest;
      const bounds = outline && !outline.is_map && boundsOf(level, object);
      if (bounds && touch(bounds, rectOf(u, v)) && areaOf(bounds) < smallest.area) {
        smallest = { object, area: areaOf(bounds) };
      }
    }
    return [nearest.object, smallest.object].find(object => object >= 0);
  }
}

/**
 * Makes the path of an object's outline or radius. False if it has neither, to see.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Level} level
 * @param {number} object
 */
export function traceShape(context, camera, level, object) {
  const [u, v] = [level.u[object], level.v[object]];
  const outline = level.outlines.get(object);
  const radius = level.raw.objects.radii[object] * camera.zoom;
  context.beginPath();
  if (outline) {
    for (let index = 0; index < outline.corners.length; index += 2) {
      context.lineTo(
        camera.x(u + outline.corners[index]),
        camera.y(v + outline.corners[index + 1]),
      );
    }
    if (outline.closed) {
      context.closePath();
    }
  } else if (radius > 5) {
    context.arc(camera.x(u), camera.y(v), radius, 0, 2 * Math.PI);
  }
  return outline !== undefined || radius > 5;
}
