// An object's values, with links where they name something.
import { link, linkTo } from "address.js";
import { appendSome, breakable, button, dot, fill, make } from "dom.js";
import { isPart } from "stored_values.js";
import { counted } from "wording.js";
import { findLoadable, followRef } from "world.js";

const LONGEST_TEXT = 400;
const FIRST_ROWS = 100;

/** Parts that are shared can stand for more rows than a browser can hold. */
const MOST_OPEN_ROWS = 2000;

/** A record that is nested more deeply is not indented further, so that it keeps some width. */
const DEEPEST_INDENT = 8;

/** @param {[string, Content][]} rows */
export function record(rows) {
  return make("table.record", ...rows.map(([key, value]) => row(key, value)));
}

/**
 * A nested record goes below its key, where it has nearly the whole width.
 * @param {string} key
 * @param {Content} value
 */
function row(key, value) {
  const name = make("span.quiet", ...breakable(key));
  if (value instanceof HTMLTableElement) {
    return make("tr", Object.assign(make("td.nest", name, value), { colSpan: 2 }));
  }
  return make("tr", make("td", name), make("td", value));
}

export class ValueViews {
  /**
   * @param {Level} level
   * @param {Map<number, Part>} parts
   */
  constructor(level, parts) {
    this.level = level;
    this.parts = parts;
    this.rowsLeft = MOST_OPEN_ROWS;
  }

  /**
   * @param {RawValue} value
   * @returns {HTMLElement}
   */
  ofValue(value, depth = 0) {
    if (value === null || value === "") {
      return make("span.quiet", value === null ? "not set" : "empty");
    }
    if (typeof value !== "object" || Array.isArray(value)) {
      return shortened(Array.isArray(value) ? `[${value.join(", ")}]` : String(value));
    }
    if (isPart(value)) {
      return this.ofPart(/** @type {Part} */ (this.parts.get(value.part)), depth);
    }
    return value.kind === "color"
      ? make("span", dot(value.text), value.text)
      : this.ofLink(value.kind, value.text);
  }

  /**
   * @param {Part} part
   * @returns {HTMLElement}
   */
  ofPart(part, depth = 0) {
    const { names, items } = part;
    if (part.is_text || items.length === 0) {
      return this.ofValue(items[0] ?? "");
    }
    if (!names && items.every(item => typeof item === "number")) {
      return this.ofValue(/** @type {number[]} */ (items));
    }
    if (!names && items.length === 1 && !isPart(items[0])) {
      return this.ofValue(items[0]);
    }
    const table = make(depth > DEEPEST_INDENT ? "table.record.deep" : "table.record");
    const render = (/** @type {number} */ index) => {
      this.rowsLeft--;
      return row(names?.[index] ?? String(index), this.ofValue(items[index], depth + 1));
    };
    const open = () => {
      // A list keeps its unset items, since their places mean something.
      const isShown = (/** @type {number} */ index) => !names || items[index] !== null;
      const unset = [...items.keys()].filter(index => !isShown(index));
      appendSome(fill(table, []), [...items.keys()].filter(isShown), render, FIRST_ROWS);
      if (unset.length > 0) {
        this.appendOpener(table, `${counted(unset.length)} not set`, () =>
          appendSome(table, unset, render, FIRST_ROWS),
        );
      }
    };
    if (this.rowsLeft > 0) {
      open();
    } else {
      this.appendOpener(table, counted(items.length, "value"), open);
    }
    return table;
  }

  /**
   * Appends a row with a button that gives way to what `open` adds.
   * @param {HTMLElement} table
   * @param {string} text
   * @param {() => void} open
   */
  appendOpener(table, text, open) {
    const opener = button(text, () => {
      line.remove();
      this.rowsLeft = MOST_OPEN_ROWS;
      open();
    });
    opener.classList.add("quiet");
    const line = make("tr", Object.assign(make("td", opener), { colSpan: 2 }));
    table.append(line);
  }

  /**
   * @param {string} kind `ref`, `prefab` or a kind of resource.
   * @param {string} name
   */
  ofLink(kind, name) {
    if (kind === "ref") {
      const target = followRef(name);
      return target ? link(target, ...breakable(name)) : shortened(name);
    }
    const thing = findLoadable(this.level, kind, name);
    return thing ? linkTo(thing) : shortened(name);
  }
}

/** @param {string} text */
function shortened(text) {
  const element = make("span.value", text.slice(0, LONGEST_TEXT));
  if (text.length > LONGEST_TEXT) {
    element.append(button("… all", () => element.replaceChildren(text)));
  }
  return element;
}
