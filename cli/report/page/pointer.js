// The mouse, fingers and keys on the map.
import { addressOf } from "address.js";
import { byId, dot, fill, make, meter } from "dom.js";
import { against, counted, placeText, size } from "wording.js";
import { colorOf, nameOf, typeOf, world } from "world.js";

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
      select(addressOf(choiceAt(map, camera.placeAt(event.offsetX, event.offsetY))));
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
export function followKeys(map) {
  const { camera } = map;
  /** @type {[string[], () => void, string?][]} */
  const actions = [
    [["+", "="], () => camera.zoomBy(1.6), "zoom-in"],
    [["-"], () => camera.zoomBy(1 / 1.6), "zoom-out"],
    [["0"], () => map.fit(), "fit"],
    [["ArrowLeft"], () => camera.pan(80, 0)],
    [["ArrowRight"], () => camera.pan(-80, 0)],
    [["ArrowUp"], () => camera.pan(0, 80)],
    [["ArrowDown"], () => camera.pan(0, -80)],
  ];
  for (const [keys, action, buttonId] of actions) {
    const run = () => {
      action();
      map.redraw();
    };
    map.canvas.addEventListener(
      "keydown",
      event =>
        keys.includes(event.key) && !event.ctrlKey && !event.altKey && !event.metaKey && run(),
    );
    if (buttonId) {
      byId(buttonId).addEventListener("click", run);
    }
  }
}

/**
 * @param {LevelMap} map
 * @param {Place} place
 * @returns {Choice}
 */
function choiceAt(map, place) {
  const { level } = map.choice;
  const object = map.objects.pick(place);
  return object !== undefined ? { level, object } : { level, place, chunk: map.chunkAt(place) };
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
  const object = map.objects.pick(place);
  map.pointed = { load, object };
  map.redraw(false);

  const things = [...load.chunks, ...load.resources].sort(
    (one, other) => other.blocks - one.blocks,
  );
  const row = (/** @type {Content} */ left, /** @type {string} */ right) =>
    make("div.ends", make("span", left), make("span.quiet", right));
  const tip = fill(byId("tip"), [
    object !== undefined &&
      row(
        make("b", dot(colorOf(typeOf(level, object))), nameOf(level, object)),
        typeOf(level, object),
      ),
    make("div.quiet", placeText({ ...place, h: load.h }, world.up)),
    level.peak > 0 && make("div", against(load.bytes, world.budget)),
    level.peak > 0 && meter(load.bytes / (world.budget || level.peak)),
    make(
      "div.quiet",
      things.length === 0
        ? "Only what loads with the level"
        : `Streamed in: ${counted(load.chunks.size, "chunk")}`,
      load.resources.size > 0 && `, ${counted(load.resources.size, "resource")}`,
    ),
    ...things
      .slice(0, TIP_ROWS)
      .map(thing => row(thing.name.slice(thing.name.lastIndexOf("/") + 1), size(thing.blocks))),
    things.length > TIP_ROWS && make("div.quiet", "Click for the rest"),
  ]);
  tip.hidden = false;
  const beside = x + 18 + tip.offsetWidth < map.camera.width ? x + 18 : x - 18 - tip.offsetWidth;
  tip.style.left = `${Math.max(0, beside)}px`;
  tip.style.top = `${Math.max(0, Math.min(y + 18, map.camera.height - tip.offsetHeight))}px`;
}
