// The side panel, which describes what is chosen.
import { link, linkTo } from "address.js";
import { dot, make, section } from "dom.js";
import { typeOf } from "level.js";
import { largestFirst, objectList } from "lists.js";
import { levelPanel, placePanel } from "memory_panels.js";
import { objectPanel } from "object_panel.js";
import { whyLoaded } from "reasons.js";
import { record } from "values.js";
import { counted, size } from "wording.js";
import { chunkOf, colorOf, objectsOf } from "world.js";

/** @typedef {import("demand.js").Demand} Demand */

/**
 * @param {Choice} choice
 * @param {Demand} demand
 * @param {Worst} worst
 * @returns {Promise<Content[]>}
 */
export async function describe(choice, demand, worst) {
  const { level, object, chunk, resource, region, place } = choice;
  const listed = objectsOf(choice);
  const parts = [
    object !== undefined && (await objectPanel(level, object)),
    chunk && chunkPanel(chunk, place && placePanel(level, place, demand)),
    !chunk && place && [make("h2", "A place"), ...placePanel(level, place, demand)],
    resource && resourcePanel(resource),
    region && regionPanel(region, demand),
    listed && listPanel(choice, listed),
  ].find(Boolean);
  return parts
    ? [make("p", link({ level }, `‹ ${level.name}`)), ...parts]
    : levelPanel(level, worst);
}

const HOMES = {
  buffer: "in\u00a0memory",
  gpu: "on\u00a0the\u00a0GPU",
  disk: "read\u00a0in\u00a0pieces",
};

/** @param {Chunk | Resource} thing */
function sizesOf(thing) {
  /** @type {[string, Content][]} */
  const rows = [
    [HOMES["home" in thing ? thing.home : "buffer"], size(thing.bytes)],
    ["on\u00a0disk", size(thing.stored)],
  ];
  if ("priority" in thing && thing.priority !== 0) {
    rows.push(["priority", counted(thing.priority)]);
  }
  if ("owner" in thing && thing.owner && thing.owner.name !== thing.name) {
    rows.push(["same\u00a0bytes\u00a0as", linkTo(thing.owner)]);
  }
  return record(rows);
}

/**
 * @param {Chunk} chunk
 * @param {Content[]} aboutPlace
 */
function chunkPanel(chunk, aboutPlace = []) {
  const { level } = chunk;
  const objects = Array.from(
    { length: chunk.end - chunk.first },
    (_, index) => chunk.first + index,
  );
  /** @type {Map<string, number>} */
  const counts = new Map();
  objects
    .map(object => typeOf(level, object))
    .forEach(type => counts.set(type, (counts.get(type) || 0) + 1));
  return [
    make("h2", chunk.name),
    make(
      "p.quiet",
      `A ${chunk.streamed ? "streamed " : ""}${chunk.kind} of ${counted(objects.length, "object")}`,
    ),
    sizesOf(chunk),
    whyLoaded(chunk),
    ...aboutPlace,
    largestFirst("Chunks that it pulls in", chunk.needs),
    largestFirst("Its resources", chunk.resources),
    section(
      "Its types",
      [...counts].sort((one, other) => other[1] - one[1]),
      ([type, count]) => [link({ level, type }, dot(colorOf(type)), type), counted(count)],
    ),
    objectList("Its objects", level, objects, object => typeOf(level, object)),
  ];
}

/** @param {Resource} resource */
function resourcePanel(resource) {
  return [
    make("h2", resource.name),
    make(
      "p.quiet",
      `A ${resource.streamed ? "streamed " : ""}${resource.kind} resource${resource.facts && `: ${resource.facts}`}`,
    ),
    sizesOf(resource),
    whyLoaded(resource),
  ];
}

/**
 * @param {Zone} region
 * @param {Demand} demand
 */
function regionPanel(region, demand) {
  const load = demand.loadOf([region]);
  return [
    make("h2", region.name),
    make(
      "p.quiet",
      `A region that takes ${size(load.bytes - demand.level.floor)} of the buffer, ` +
        `and keeps them until the source is ${region.margin} outside`,
    ),
    largestFirst("Chunks that it lists", region.chunks),
    largestFirst(
      "Chunks that those pull in",
      [...load.chunks].filter(chunk => !region.chunks.includes(chunk)),
    ),
    largestFirst("Their resources", [...load.resources]),
  ];
}

/**
 * @param {Choice} choice
 * @param {number[]} objects
 */
function listPanel({ level, type, match }, objects) {
  const bytes = level.raw.types.find(each => each.name === type)?.memory_bytes;
  // The ids of an editor's objects begin with their chunk's name, which need not be said twice.
  const about = (/** @type {number} */ object) => {
    const chunk = chunkOf(level, object);
    return !level.raw.objects.ids[object].startsWith(`${chunk.name}/`) && chunk.name;
  };
  return [
    type === undefined ? make("h2", `Ids with “${match}”`) : make("h2", dot(colorOf(type)), type),
    make(
      "p.quiet",
      `${counted(objects.length, "object")} in this level`,
      !!bytes && `, in ${size(bytes)}`,
    ),
    objectList("Objects", level, objects, about),
  ];
}
