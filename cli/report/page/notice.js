// The note over the map, which says what it leaves out.
import { byId } from "dom.js";
import { counted } from "wording.js";

/** @param {import("map.js").LevelMap} map */
export function showNotice({ objects, marks, only, choice }) {
  const { count, drawn, hidesAll } = objects;
  const { chunksLeftOut } = marks;
  const notice = [
    drawn < count && `Showing ${counted(drawn)} of the ${counted(count, "object")} in view.`,
    chunksLeftOut > 0 && `${counted(chunksLeftOut, "chunk")} too small to outline.`,
    (drawn < count || chunksLeftOut > 0) && "Zoom in to see them all.",
    only && !hidesAll && "Only the objects in the list are shown.",
    hidesAll &&
      `The chosen heights, layers and types hide every object in ${only ? "the list" : "this level"}.`,
    choice.level.placed === 0 && "This level has no objects.",
  ]
    .filter(Boolean)
    .join(" ");
  byId("notice").textContent = notice;
  byId("notice").hidden = notice === "";
}
