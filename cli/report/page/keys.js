// The keys and the buttons that move the map.
import { byId, isTextBox } from "dom.js";

const ZOOM_STEP = 1.6;
const PAN_PIXELS = 80;

/** @param {import("map.js").LevelMap} map */
export function followKeys(map) {
  const { camera } = map;
  /** @type {[string[], () => void, string?][]} */
  const actions = [
    [["+", "="], () => camera.zoomBy(ZOOM_STEP), "zoom-in"],
    [["-"], () => camera.zoomBy(1 / ZOOM_STEP), "zoom-out"],
    [["0"], () => map.fit(), "fit"],
    [["ArrowLeft"], () => camera.pan(PAN_PIXELS, 0)],
    [["ArrowRight"], () => camera.pan(-PAN_PIXELS, 0)],
    [["ArrowUp"], () => camera.pan(0, PAN_PIXELS)],
    [["ArrowDown"], () => camera.pan(0, -PAN_PIXELS)],
  ];
  for (const [keys, action, buttonId] of actions) {
    const run = () => {
      action();
      map.redraw();
    };
    document.addEventListener("keydown", event => {
      if (keys.includes(event.key) && isForTheMap(event)) {
        event.preventDefault();
        run();
      }
    });
    if (buttonId) {
      byId(buttonId).addEventListener("click", run);
    }
  }
}

/**
 * A drop-down list keeps the two arrows that choose from it.
 * @param {KeyboardEvent} event
 */
function isForTheMap({ key, target, ctrlKey, altKey, metaKey, defaultPrevented }) {
  const chooses = target instanceof HTMLSelectElement && ["ArrowUp", "ArrowDown"].includes(key);
  const isTaken = ctrlKey || altKey || metaKey || defaultPrevented || chooses || isTextBox(target);
  return !isTaken && !byId("stage").hidden;
}
