// An object's values, with links where they name something.
import { link, linkTo } from "address.js";
import { appendSome, button, dot, make } from "dom.js";
import { followRef, resident } from "world.js";

const LONGEST = 400;

/**
 * @param {[string, Content][]} rows
 */
export function record(rows) {
  return appendSome(
    make("table.record"),
    rows,
    ([key, value]) => make("tr", make("td", key), make("td", value)),
    100,
  );
}

/**
 * @param {unknown} value
 * @param {Level} level
 * @returns {HTMLElement}
 */
export function valueView(value, level) {
  if (typeof value === "string") {
    return textView(value, level);
  }
  if (value === null || typeof value !== "object") {
    return make(value === null ? "span.quiet" : "span", String(value));
  }
  const entries = Object.entries(value);
  if (entries.length === 0) {
    return make("span.quiet", "empty");
  }
  if (Array.isArray(value) && value.every(item => typeof item === "number")) {
    return shortened(`[${value.join(", ")}]`);
  }
  return record(entries.map(([key, item]) => [key, valueView(item, level)]));
}

/**
 * @param {string} text
 * @param {Level} level
 */
function textView(text, level) {
  const target = followRef(text);
  const named = [level, resident]
    .map(
      owner =>
        owner.resources.find(resource => resource.name === text) ||
        owner.chunks.find(chunk => chunk.kind === "prefab" && chunk.name === text),
    )
    .find(Boolean);
  if (target || named) {
    return named ? linkTo(named) : link(/** @type {Choice} */ (target), text);
  }
  if (/^#[0-9a-f]{8}$/.test(text)) {
    return make("span", dot(text), text);
  }
  return text === "" ? make("span.quiet", "empty") : shortened(text);
}

/** @param {string} text */
function shortened(text) {
  const element = make("span.value", text.slice(0, LONGEST));
  if (text.length > LONGEST) {
    element.append(button("… all", () => element.replaceChildren(text)));
  }
  return element;
}
