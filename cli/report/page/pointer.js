// The mouse and fingers on the map.
import { addressOf } from "address.js";
import { byId, dot, fill, make, meter } from "dom.js";
import { typeOf } from "level.js";
import { bySize } from "lists.js";
import { against, counted, placeText, size } from "wording.js";
import { colorOf, nameOf, resident, world } from "world.js";

/** @typedef {import("map.js").LevelMap} LevelMap */

const CLICK_SLACK = 4;
const TIP_ROWS = 6;

/**
 * @param {LevelMap} map
 * @param {(address: string) => void} select
 */
export function followPointer(map, select) {
  const { canvas, camera } = map;
  /** @type {Map<number, {x: number, y: number}>} */
  const held = new Map();
  let travelled = 0;

  canvas.addEventListener("pointerdown", event => {
    canvas.setPointerCapture(event.pointerId);
    held.set(event.pointerId, { x: event.offsetX, y: event.offsetY });
    travelled = held.size > 1 || event.button !== 0 ? Infinity : 0;
  });
  canvas.addEventListener("pointermove", ({ pointerId, offsetX: x, offsetY: y }) => {
    const last = held.get(pointerId);
    if (!last) {
      point(map, x, y);
      return;
    }
    const other = [...held.values()].find(each => each !== last);
    if (other) {
      const gap = (/** @type {typeof last} */ from) =>
        Math.hypot(from.x - other.x, from.y - other.y) + 1;
      camera.zoomBy(gap({ x, y }) / gap(last), other.x, other.y);
    } else {
      camera.pan(x - last.x, y - last.y);
    }
    travelled += Math.hypot(x - last.x, y - last.y);
    held.set(pointerId, { x, y });
    stopPointing(map);
    map.redraw();
  });
  canvas.addEventListener("pointerup", event => {
    if (held.delete(event.pointerId) && travelled < CLICK_SLACK) {
      select(addressOf(map.choiceAt(event.offsetX, event.offsetY)));
    }
  });
  canvas.addEventListener("keydown", event => {
    if (event.key === "Enter") {
      select(addressOf(map.choiceAt(camera.width / 2, camera.height / 2)));
    }
  });
  canvas.addEventListener("pointercancel", event => held.delete(event.pointerId));
  canvas.addEventListener("pointerleave", () => stopPointing(map));
  canvas.addEventListener(
    "wheel",
    event => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      camera.zoomBy(Math.exp(-pixels / (event.ctrlKey ? 100 : 400)), event.offsetX, event.offsetY);
      map.redraw();
    },
    { passive: false },
  );
}

/** @param {LevelMap} map */
function stopPointing(map) {
  map.pointed = null;
  byId("tip").hidden = true;
  map.redraw(false);
}

/**
 * @param {LevelMap} map
 * @param {number} x
 * @param {number} y
 */
function point(map, x, y) {
  const { level } = map.choice;
  const place = map.camera.placeAt(x, y);
  const load = map.demand.at(place);
  const { object } = map.choiceAt(x, y);
  map.pointed = { load, object };
  map.redraw(false);

  const things = [...load.chunks, ...load.resources].sort(bySize);
  const row = (/** @type {Content} */ left, /** @type {string} */ right) =>
    make("div.ends", make("span", left), make("span.quiet", right));
  const tip = fill(byId("tip"), [
    object !== undefined &&
      row(
        make("b", dot(colorOf(typeOf(level, object))), nameOf(level, object)),
        typeOf(level, object),
      ),
    make("div.quiet", placeText({ ...place, h: load.h }, world.up)),
    level !== resident && make("div", against(load.bytes, world.budget)),
    level !== resident && meter(load.bytes / (world.budget || level.total)),
    make(
      "div.quiet",
      things.length === 0
        ? "Only what loads with the level"
        : `Streamed in: ${counted(load.chunks.size, "chunk")}`,
      load.resources.size > 0 && `, ${counted(load.resources.size, "resource")}`,
    ),
    ...things
      .slice(0, TIP_ROWS)
      .map(thing => row(thing.name.slice(thing.name.lastIndexOf("/") + 1), size(thing.bytes))),
    things.length > TIP_ROWS && make("div.quiet", "Click for the rest"),
  ]);
  tip.hidden = false;
  const beside = x + 18 + tip.offsetWidth < map.camera.width ? x + 18 : x - 18 - tip.offsetWidth;
  tip.style.left = `${Math.max(0, beside)}px`;
  tip.style.top = `${Math.max(0, Math.min(y + 18, map.camera.height - tip.offsetHeight))}px`;
}
