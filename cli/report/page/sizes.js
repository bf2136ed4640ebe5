// The tables of sizes.
import { choiceForType, link, linkTo } from "address.js";
import { appendSome, button, byId, dot, fill, make, meter } from "dom.js";
import { counted, size, stayOf } from "wording.js";
import { colorOf, levels, types } from "world.js";

/**
 * A row's first cell is `label`, and is sorted by `cells[0]`.
 * @typedef {{label: () => Content, cells: (string | number)[]}} Row
 * @typedef {{note: string, columns: string[], rows: () => Row[]}} Table
 */

const COUNTS = ["Objects", "Chunks", "Levels"];
const MEMORY = "In memory";

/**
 * @param {Sized[]} things
 * @param {"bytes" | "stored"} measure
 */
function sum(things, measure) {
  return things.reduce((total, thing) => total + thing[measure], 0);
}

/** Each resource once, with how many levels have it. */
function resourceRows() {
  /** @type {Map<string, Resource[]>} */
  const copies = new Map();
  for (const resource of levels.flatMap(level => level.resources)) {
    const key = `${resource.kind} ${resource.name}`;
    copies.set(key, [...(copies.get(key) || []), resource]);
  }
  return [...copies.values()].map(([first, ...others]) => ({
    label: () => linkTo(first),
    cells: [
      first.name,
      `${first.kind} ${first.facts}`,
      first.home === "gpu" ? "GPU" : first.home,
      others.length + 1,
      first.stored,
      first.bytes,
    ],
  }));
}

/** @type {Map<string, Table>} */
const TABLES = new Map([
  [
    "levels",
    {
      note:
        "Each level with all of its chunks and resources. “Most memory” is the most that it " +
        "needs at once, with the resident level and the loader.",
      columns: ["Level", "Objects", "Chunks", "Most memory", "On disk", MEMORY],
      rows: () =>
        levels.map(level => {
          const things = [...level.chunks, ...level.resources];
          const chunks = level.chunks.filter(chunk => chunk.kind === "chunk").length;
          return {
            label: () => link({ level }, level.name),
            cells: [
              level.name,
              level.placed,
              chunks,
              level.peak,
              sum(things, "stored"),
              sum(things, "bytes"),
            ],
          };
        }),
    },
  ],
  [
    "chunks",
    {
      note: "The pages of each chunk and prefab, and beside them the resources that it uses.",
      columns: ["Chunk", "Level", "Loads", "Objects", "Its resources", "On disk", MEMORY],
      rows: () =>
        levels
          .flatMap(level => level.chunks)
          .map(chunk => ({
            label: () => linkTo(chunk),
            cells: [
              chunk.name,
              chunk.level.name,
              stayOf(chunk),
              chunk.end - chunk.first,
              sum(chunk.resources, "bytes"),
              chunk.stored,
              chunk.bytes,
            ],
          })),
    },
  ],
  [
    "types",
    {
      note: "Where the bytes of all pages go. Text, lists and components have rows of their own.",
      columns: ["Type", "Objects", MEMORY],
      rows: () =>
        types.map(({ name, objects, memory_bytes }) => ({
          label: () => (objects > 0 ? link(choiceForType(name), dot(colorOf(name)), name) : name),
          cells: [name, objects, memory_bytes],
        })),
    },
  ],
  [
    "resources",
    {
      note: "Each resource once, however many levels use it.",
      columns: ["Resource", "Kind", "Where", "Levels", "On disk", MEMORY],
      rows: resourceRows,
    },
  ],
]);

/**
 * Sorts a table. The order goes into the address, so that Back returns to it.
 * @param {string} name
 * @param {number} column
 * @param {boolean} isReversed
 */
function sortBy(name, column, isReversed) {
  const order = isReversed ? "reversed" : "sort";
  const address = new URLSearchParams({ sizes: name, [order]: String(column) });
  history.replaceState(null, "", `#${address}`);
  showSizes(address);
  byId("sizes").querySelectorAll("th")[column].querySelector("button")?.focus();
}

/** @param {URLSearchParams} address */
export function showSizes(address) {
  const name = [...TABLES.keys()].find(key => key === address.get("sizes")) || "levels";
  const { note, columns, rows: makeRows } = /** @type {Table} */ (TABLES.get(name));
  const isReversed = address.has("reversed");
  const asked = parseInt(address.get("reversed") || address.get("sort") || "", 10);
  const order = asked in columns ? asked : columns.indexOf(MEMORY);
  byId("sizes-tab").setAttribute("href", `#${address}`);
  const rows = makeRows().sort(
    ({ cells: one }, { cells: other }) =>
      (isReversed ? -1 : 1) *
      (typeof one[order] === "number"
        ? Number(other[order]) - Number(one[order])
        : String(one[order]).localeCompare(String(other[order]))),
  );
  const isNumber = (/** @type {number} */ index) => typeof rows[0]?.cells[index] === "number";
  const barred = isNumber(order) ? order : columns.indexOf(MEMORY);
  const most = rows.reduce((largest, row) => Math.max(largest, Number(row.cells[barred])), 1);

  const heads = columns.map((text, index) =>
    make(
      isNumber(index) ? "th.number" : "th",
      button(index === order ? `${text} ${isReversed === isNumber(index) ? "↑" : "↓"}` : text, () =>
        sortBy(name, index, index === order && !isReversed),
      ),
    ),
  );
  const render = (/** @type {Row} */ { label, cells }) =>
    make(
      "tr",
      ...cells.map((cell, index) =>
        typeof cell === "string"
          ? make("td", index === 0 ? label() : cell)
          : make("td.number", COUNTS.includes(columns[index]) ? counted(cell) : size(cell)),
      ),
      make("td.share", meter(Number(cells[barred]) / most)),
    );
  const tabs = [...TABLES.keys()].map(key => {
    const tab = make("a", `By ${key.slice(0, -1)}`);
    tab.setAttribute("href", `#sizes=${key}`);
    tab.setAttribute("aria-current", String(key === name));
    return tab;
  });
  fill(byId("sizes"), [
    make("nav", ...tabs),
    make("p.quiet", rows.length > 0 ? note : "This world has none."),
    rows.length > 0 &&
      make(
        "table",
        make("thead", make("tr", ...heads)),
        appendSome(make("tbody"), rows, render, 200),
      ),
  ]);
}
