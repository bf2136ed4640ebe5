// The side panel, which describes what is chosen.
import { link, linkTo, linkToObject } from "address.js";
import { parseObject, readObjectLines } from "blocks.js";
import { dot, make, meter, section } from "dom.js";
import { whyLoaded } from "reasons.js";
import { record, valueView } from "values.js";
import { against, counted, placeText, size } from "wording.js";
import {
  chunkOf,
  colorOf,
  findObject,
  nameOf,
  objectsOf,
  objectsWhere,
  typeOf,
  world,
} from "world.js";

/** @typedef {import("demand.js").Demand} Demand */

/**
 * @param {Choice} choice
 * @param {Demand} demand
 * @returns {Promise<Content[]>}
 */
export async function describe(choice, demand) {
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
  return parts ? [make("p", link({ level }, `‹ ${level.name}`)), ...parts] : levelPanel(level);
}

/**
 * @param {string} heading
 * @param {(Chunk | Resource)[]} things
 * @param {"bytes" | "blocks"} measure
 */
function largestFirst(heading, things, measure = "bytes") {
  const sorted = [...things].sort((one, other) => other[measure] - one[measure]);
  return section(heading, sorted, thing => [linkTo(thing), size(thing[measure])]);
}

/**
 * @param {number} first
 * @param {number} end
 */
function numbers(first, end) {
  return Array.from({ length: end - first }, (_, index) => first + index);
}

/** @param {Level} level */
function levelPanel(level) {
  const { raw } = level;
  const chunks = level.chunks.filter(chunk => chunk.kind === "chunk");
  const role = { level: "A level", airlock: "An air lock", resident: "The resident level" }[
    raw.role
  ];
  return [
    make("h2", level.name),
    make(
      "p.quiet",
      `${role} with ${counted(level.placed, "object")} in ${counted(chunks.length, "chunk")}`,
    ),
    make(
      "h3",
      level.peak > 0 ? "Most memory that it can need" : "Memory that it adds to every level",
    ),
    make("p", against(level.peak || raw.own_bytes, world.budget)),
    world.budget > 0 && meter((level.peak || raw.own_bytes) / world.budget),
    level.worst &&
      make("p", "Worst at ", link({ level, place: level.worst }, placeText(level.worst, world.up))),
    world.sources > 1 &&
      level.worst &&
      make("p.quiet", `That allows for ${world.sources} sources. The map shows what one needs.`),
    section(
      "Where it goes",
      raw.parts.filter(part => part.bytes > 0),
      part => [part.name, size(part.bytes)],
    ),
    largestFirst(
      "Loaded with the level",
      [...level.chunks, ...level.resources].filter(each => !each.streamed),
    ),
    largestFirst(
      "Streamed chunks",
      chunks.filter(chunk => chunk.streamed),
    ),
    section("Pools", raw.pools, pool => [
      `${counted(pool.count, "block")} of ${size(pool.size)}`,
      size(pool.count * pool.size),
    ]),
  ];
}

/**
 * @param {Level} level
 * @param {Place} place
 * @param {Demand} demand
 */
function placePanel(level, place, demand) {
  const load = demand.at(place);
  return [
    make("h3", `At ${placeText({ ...place, h: load.h }, world.up)}`),
    level.peak > 0 && make("p", against(load.bytes, world.budget)),
    level.peak > 0 && meter(load.bytes / (world.budget || level.peak)),
    level.peak > 0 &&
      make("p.quiet", `${size(level.floor)} of that is needed wherever the source is.`),
    section(
      "Regions here",
      load.zones.filter(zone => !zone.layer),
      region => [link({ level, region }, region.name), counted(region.chunks.length, "chunk")],
    ),
    largestFirst("Chunks streamed in", [...load.chunks], "blocks"),
    largestFirst("Resources streamed in", [...load.resources], "blocks"),
  ];
}

/** @param {Loadable} thing */
function sizesOf(thing) {
  /** @type {[string, Content][]} */
  const rows = [
    ["in\u00a0memory", size(thing.bytes)],
    ["on\u00a0disk", size(thing.stored)],
  ];
  return record(thing.streamed ? [...rows, ["pool\u00a0blocks", size(thing.blocks)]] : rows);
}

/**
 * @param {Chunk} chunk
 * @param {Content[]} aboutPlace
 */
function chunkPanel(chunk, aboutPlace = []) {
  const { level } = chunk;
  const objects = numbers(chunk.first, chunk.end);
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
    section("Its objects", namedFirst(level, objects), object => [
      linkToObject(level, object),
      make("span.quiet", typeOf(level, object)),
    ]),
  ];
}

/**
 * @param {Level} level
 * @param {number[]} objects
 */
function namedFirst(level, objects) {
  const { ids } = level.raw.objects;
  const { compare } = new Intl.Collator("en", { numeric: true });
  const named = objects
    .filter(object => ids[object])
    .sort((one, other) => compare(ids[one], ids[other]));
  return named.concat(objects.filter(object => !ids[object]));
}

/** @param {Resource} resource */
function resourcePanel(resource) {
  return [
    make("h2", resource.name),
    make("p.quiet", `A ${resource.kind} resource${resource.facts && `: ${resource.facts}`}`),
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
      `A region that brings in ${size(load.bytes - demand.level.floor)}, ` +
        `and keeps it until the source is ${region.margin} outside`,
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
  return [
    type === undefined ? make("h2", `Ids with “${match}”`) : make("h2", dot(colorOf(type)), type),
    make(
      "p.quiet",
      `${counted(objects.length, "object")} in this level`,
      !!bytes && `, in ${size(bytes)}`,
    ),
    section("Objects", namedFirst(level, objects), object => [
      linkToObject(level, object),
      linkTo(chunkOf(level, object)),
    ]),
  ];
}

/**
 * @param {Level} level
 * @param {number} object
 */
async function objectPanel(level, object) {
  const lines = await readObjectLines(level, Math.floor(object / world.block_objects));
  const data = parseObject(lines[object % world.block_objects]);
  const [chunk, type] = [chunkOf(level, object), typeOf(level, object)];
  const parent = findObject(level, String(data.parent ?? ""));
  const isBeside = (/** @type {number} */ other) =>
    other !== object &&
    Math.max(object, other) < level.placed &&
    level.u[other] === level.u[object] &&
    level.v[other] === level.v[object];
  const usual = { rotation: "0,0,0,1", scale: "1,1,1", radius: "0", tags: "", dormant: "false" };
  const unusual = Object.entries(usual).filter(([key, text]) => String(data[key]) !== text);
  /** @type {[string, Content][]} */
  const rows = [
    ["type", link({ level, type }, type)],
    [chunk.kind, linkTo(chunk)],
  ];
  if (parent !== undefined) {
    rows.push(["parent", linkToObject(level, parent)]);
  }
  for (const key of ["position", ...unusual.map(([name]) => name)]) {
    rows.push([key, valueView(data[key], level)]);
  }
  return [
    make("h2", dot(colorOf(type)), nameOf(level, object)),
    record(rows),
    ...[["Fields", data.fields], ...Object.entries(Object(data.components))].map(([name, value]) =>
      make("section", make("h3", String(name)), valueView(value, level)),
    ),
    whyLoaded(chunk),
    section("On the same spot", namedFirst(level, objectsWhere(level, isBeside)), other => [
      linkToObject(level, other),
      make("span.quiet", typeOf(level, other)),
    ]),
  ];
}
