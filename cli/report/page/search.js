// The search box. Names are searched as they are typed, and values when that is asked for.
import { choiceFor, choiceForType, link } from "address.js";
import { button, byId, fill, inputById, isTextBox, make } from "dom.js";
import { typeOf } from "level.js";
import { objectsContaining } from "stored_values.js";
import { counted } from "wording.js";
import { findObject, levels, nameOf, types } from "world.js";

const MOST_SHOWN = 14;
const MOST_VALUES_SHOWN = 200;
const MOST_OVERVIEWS = 3;
const BLOCKS_TO_A_SHOWING = 20;
const input = inputById("search");
const results = byId("results");

/** @typedef {{name: string, about: string, choice: Choice}} Match */

/** The kinds of match, from the best to the worst. */
const RANK = { exactId: 0, wholeName: 1, start: 2, part: 3 };

/** The best matches so far. */
class Matches {
  /** @param {number} most */
  constructor(most) {
    this.most = most;
    /** @type {Match[][]} */
    this.ranks = Object.values(RANK).map(() => []);
    this.count = 0;
  }

  /**
   * @param {number} rank
   * @param {() => Match} match
   */
  add(rank, match) {
    this.count++;
    if (this.ranks[rank].length < this.most) {
      this.ranks[rank].push(match());
    }
  }

  /** @param {Content[]} last */
  show(...last) {
    const best = this.ranks.flat().slice(0, this.most);
    const more = this.count > best.length && `and ${counted(this.count - best.length)} more`;
    fill(results, [
      ...best.map(({ name, about, choice }) =>
        link(choice, make("span", name), make("span.quiet", about)),
      ),
      (this.count === 0 || more) && make("div.quiet", more || "Nothing found"),
      ...last,
    ]).hidden = false;
  }
}

/**
 * @param {Level} level
 * @param {number} object
 */
function objectMatch(level, object) {
  const about = `${typeOf(level, object)} in ${level.name}`;
  return { name: nameOf(level, object), about, choice: { level, object } };
}

function searchNames() {
  const typed = input.value.trim();
  const query = typed.toLowerCase();
  if (query === "") {
    results.hidden = true;
    return;
  }
  const matches = new Matches(MOST_SHOWN);
  const offer = (/** @type {string} */ name, /** @type {() => Match} */ match) => {
    const at = name.toLowerCase().indexOf(query);
    if (at >= 0) {
      const isWhole = name.length === query.length;
      matches.add(isWhole ? RANK.wholeName : at === 0 ? RANK.start : RANK.part, match);
    }
  };
  for (const { name } of types.filter(type => type.objects > 0)) {
    offer(name, () => ({ name, about: "type", choice: choiceForType(name) }));
  }
  for (const level of levels) {
    const offerPart = (
      /** @type {string} */ name,
      /** @type {string} */ kind,
      /** @type {Choice} */ choice,
    ) => offer(name, () => ({ name, about: `${kind} in ${level.name}`, choice }));
    offer(level.name, () => ({ name: level.name, about: "level", choice: { level } }));
    level.regions.forEach(region => offerPart(region.name, "region", { level, region }));
    [...level.chunks, ...level.resources].forEach(thing =>
      offerPart(thing.name, thing.kind, choiceFor(thing)),
    );
  }
  /** @type {Content[]} */
  const overviews = [];
  for (const level of levels) {
    const before = matches.count;
    const prefix = query.includes(":") ? `${level.name}:` : "";
    const exact = typed.startsWith(prefix)
      ? findObject(level, typed.slice(prefix.length))
      : undefined;
    if (exact !== undefined) {
      matches.add(RANK.exactId, () => ({ ...objectMatch(level, exact), name: typed }));
    }
    level.raw.objects.ids.forEach(
      (id, object) =>
        id && object !== exact && offer(prefix + id, () => objectMatch(level, object)),
    );
    const found = matches.count - before;
    if (found > 1 && !prefix && overviews.length < MOST_OVERVIEWS) {
      overviews.push(
        link({ level, match: query }, `Show all ${counted(found)} on the map of ${level.name}`),
      );
    }
  }
  matches.show(...overviews, button("Search inside fields, components and tags", searchValues));
}

async function searchValues() {
  const typed = input.value;
  const matches = new Matches(MOST_VALUES_SHOWN);
  let blocks = 0;
  input.focus();
  for (const level of levels) {
    for await (const objects of objectsContaining(level, typed.trim().toLowerCase())) {
      if (input.value !== typed || results.hidden) {
        return;
      }
      objects.forEach(object => matches.add(RANK.part, () => objectMatch(level, object)));
      if (blocks++ % BLOCKS_TO_A_SHOWING === 0) {
        matches.show(make("div.quiet", "Searching…"));
      }
    }
  }
  matches.show();
}

/** @param {KeyboardEvent} event */
function steer(event) {
  const stops = /** @type {HTMLElement[]} */ ([input, ...results.querySelectorAll("a, button")]);
  const at = stops.findIndex(stop => stop === document.activeElement);
  if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    event.preventDefault();
    stops[at + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
  } else if (event.key === "Enter" && at === 0) {
    if (results.hidden) {
      searchNames();
    }
    results.querySelector("a")?.click();
  } else if (event.key === "Escape") {
    results.hidden = true;
    byId("map").focus({ preventScroll: true });
  }
}

export function startSearch() {
  input.addEventListener("input", searchNames);
  input.addEventListener("click", searchNames);
  byId("finder").addEventListener("keydown", steer);
  document.addEventListener("focusin", event => {
    results.hidden ||= !event.composedPath().includes(byId("finder"));
  });
  document.addEventListener("click", event => {
    const path = event.composedPath();
    if (!path.includes(byId("finder")) || path.some(each => each instanceof HTMLAnchorElement)) {
      results.hidden = true;
    }
  });
  document.addEventListener("keydown", event => {
    if (event.key === "/" && !isTextBox(event.target)) {
      event.preventDefault();
      input.focus();
      input.select();
    }
  });
}
