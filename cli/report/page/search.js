// The search box. Names are searched as they are typed, and values when that is asked for.
import { choiceFor, choiceForType, link } from "address.js";
import { readObjectLines } from "blocks.js";
import { button, byId, fill, inputById, make } from "dom.js";
import { counted } from "wording.js";
import { levels, nameOf, typeOf, types, world } from "world.js";

const MOST_SHOWN = 14;
const MOST_VALUES_SHOWN = 200;
const MOST_OVERVIEWS = 3;
const input = inputById("search");
const results = byId("results");

/** @typedef {{name: string, about: string, choice: Choice}} Match */

/** The best matches: a whole name, then the start of one, then any part. */
class Matches {
  /** @param {number} most */
  constructor(most) {
    this.most = most;
    /** @type {Match[][]} */
    this.ranks = [[], [], []];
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
  const query = input.value.trim().toLowerCase();
  if (query === "") {
    results.hidden = true;
    return;
  }
  const matches = new Matches(MOST_SHOWN);
  const offer = (/** @type {string} */ name, /** @type {() => Match} */ match) => {
    const at = name.toLowerCase().indexOf(query);
    if (at >= 0) {
      matches.add(at > 0 ? 2 : Number(name.length > query.length), match);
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
    level.raw.objects.ids.forEach(
      (id, object) => id && offer(prefix + id, () => objectMatch(level, object)),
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
  const query = JSON.stringify(typed.trim().toLowerCase()).slice(1, -1);
  const matches = new Matches(MOST_VALUES_SHOWN);
  input.focus();
  for (const level of levels) {
    for (let first = 0; first < level.u.length; first += world.block_objects) {
      const lines = await readObjectLines(level, first / world.block_objects);
      if (input.value !== typed || results.hidden) {
        return;
      }
      lines.forEach((line, index) => {
        if (line.slice(line.indexOf(',"tags":[')).toLowerCase().includes(query)) {
          matches.add(0, () => objectMatch(level, first + index));
        }
      });
      if (first % (20 * world.block_objects) === 0) {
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
  } else if (event.key === "Enter" && at === 0 && !results.hidden) {
    stops[1]?.click();
  } else if (event.key === "Escape") {
    results.hidden = true;
  }
}

export function startSearch() {
  input.addEventListener("input", searchNames);
  input.addEventListener("click", searchNames);
  byId("finder").addEventListener("keydown", steer);
  document.addEventListener("click", event => {
    const path = event.composedPath();
    if (!path.includes(byId("finder")) || path.some(each => each instanceof HTMLAnchorElement)) {
      results.hidden = true;
    }
  });
  document.addEventListener("keydown", event => {
    if (event.key === "/" && !(event.target instanceof HTMLInputElement)) {
      event.preventDefault();
      input.focus();
      input.select();
    }
  });
}
