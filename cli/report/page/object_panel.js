// The panel of one object.
import { link, linkTo, linkToObject } from "address.js";
import { dot, make } from "dom.js";
import { typeOf } from "level.js";
import { objectList } from "lists.js";
import { whyLoaded } from "reasons.js";
import { isPart, readObject } from "stored_values.js";
import { ValueViews, record } from "values.js";
import { chunkOf, colorOf, findObject, nameOf, objectsWhere } from "world.js";

/**
 * What is left out while it has its usual value.
 * @type {["rotation" | "scale" | "radius" | "tags" | "dormant", string][]}
 */
const USUAL = [
  ["rotation", "0,0,0,1"],
  ["scale", "1,1,1"],
  ["radius", "0"],
  ["tags", "null"],
  ["dormant", "false"],
];

/**
 * @param {Level} level
 * @param {number} object
 */
export async function objectPanel(level, object) {
  const { object: data, parts } = await readObject(level, object);
  const views = new ValueViews(level, parts);
  const [chunk, type] = [chunkOf(level, object), typeOf(level, object)];
  const parent = findObject(level, data.parent ?? "");
  const isBeside = (/** @type {number} */ other) =>
    other !== object &&
    Math.max(object, other) < level.placed &&
    level.u[other] === level.u[object] &&
    level.v[other] === level.v[object];
  /** @type {[string, Content][]} */
  const rows = [
    ["type", link({ level, type }, type)],
    [chunk.kind, linkTo(chunk)],
  ];
  if (parent !== undefined) {
    rows.push(["parent", linkToObject(level, parent)]);
  }
  rows.push(["position", views.ofValue(data.position)]);
  for (const [key] of USUAL.filter(([name, text]) => String(data[name]) !== text)) {
    rows.push([key, views.ofValue(data[key])]);
  }
  const components = isPart(data.components) ? parts.get(data.components.part) : undefined;
  return [
    make("h2", dot(colorOf(type)), nameOf(level, object)),
    record(rows),
    data.fields.items.length > 0 &&
      make("section", make("h3", "Fields"), views.ofPart(data.fields)),
    ...(components?.items || []).map((component, index) =>
      make("section", make("h3", components?.names?.[index] ?? ""), views.ofValue(component)),
    ),
    whyLoaded(chunk),
    objectList("On the same spot", level, objectsWhere(level, isBeside), other =>
      typeOf(level, other),
    ),
  ];
}
