// The panels of a level and of a place. What `worldbake budget` also shows has the same figures.
import { link, linkTo } from "address.js";
import { make, meter, section } from "dom.js";
import { bySize, largestFirst } from "lists.js";
import { against, counted, placeText, size, stayOf } from "wording.js";
import { resident, world } from "world.js";

const ROLES = { level: "A level", airlock: "An air lock", resident: "The resident level" };

/**
 * @param {Level} level
 * @param {Worst} worst
 */
export function levelPanel(level, { place }) {
  const { raw } = level;
  const chunks = level.chunks.filter(chunk => chunk.kind === "chunk");
  return [
    make("h2", level.name),
    make(
      "p.quiet",
      `${ROLES[raw.role]} with ${counted(level.placed, "object")} in ${counted(chunks.length, "chunk")}`,
    ),
    make(
      "h3",
      level === resident ? "Memory that it adds to every level" : "Most memory that it can need",
    ),
    make("p", size(level.peak)),
    place &&
      make(
        "p",
        place === level.worst ? "Worst at " : "Of what is shown, worst at ",
        link({ level, place }, placeText(place, world.up)),
      ),
    world.sources > 1 &&
      level.worst &&
      make("p.quiet", `That allows for ${world.sources} sources. The map shows what one needs.`),
    partsSection("Where it goes", raw.parts),
    partsSection("Needed beside it", raw.beside),
    level.total > level.peak && make("h3", "In all"),
    (level.total > level.peak || world.budget > 0) && make("p", against(level.total, world.budget)),
    world.budget > 0 && meter(level.total / world.budget),
    ...gpuFigures(level),
    largestFirst("Loaded with the level", unstreamedOf(level)),
    largestFirst(
      "Loaded on demand",
      [...level.chunks, ...level.resources].filter(thing => thing.on_demand),
    ),
    largestFirst(
      "Streamed chunks",
      chunks.filter(chunk => chunk.streamed),
    ),
    partsSection("Pools", [
      ...raw.pools.map(pool => ({
        name: `${counted(pool.count, "block")} of ${size(pool.size)}`,
        bytes: pool.count * pool.size,
      })),
      { name: "fixed places", bytes: raw.placed_bytes },
    ]),
  ];
}

/** @param {Level} level */
function gpuFigures(level) {
  const { gpu_worst: place } = level;
  const bytes = level.raw.gpu_peak;
  if (bytes === 0) {
    return [];
  }
  return [
    make("h3", "Most that it can have on the GPU"),
    make("p", against(bytes, world.gpu_budget)),
    world.gpu_budget > 0 && meter(bytes / world.gpu_budget),
    place && make("p", "Most at ", link({ level, place }, placeText(place, world.up))),
  ];
}

/**
 * @param {string} heading
 * @param {RawLevel["parts"]} parts
 */
function partsSection(heading, parts) {
  const used = parts.filter(part => part.bytes > 0);
  return section(heading, used, part => [part.name, size(part.bytes)]);
}

/**
 * What takes memory for as long as a level is loaded.
 * @param {Level} level
 */
function unstreamedOf(level) {
  const resources = level.resources.filter(resource => !resource.owner && resource.home !== "disk");
  return [...level.chunks, ...resources].filter(thing => !thing.streamed && !thing.on_demand);
}

/** @param {Chunk | Resource} thing */
function isOnGpu(thing) {
  return "home" in thing && thing.home === "gpu";
}

/**
 * @param {string} heading
 * @param {(Chunk | Resource)[]} things
 */
function contentsSection(heading, things) {
  return section(heading, things.sort(bySize), thing => [
    linkTo(thing),
    make("span.quiet", stayOf(thing)),
    size(thing.bytes),
  ]);
}

/**
 * @param {Level} level
 * @param {Place} place
 * @param {import("demand.js").Demand} demand
 */
export function placePanel(level, place, demand) {
  const load = demand.at(place);
  const contents = [
    ...unstreamedOf(level),
    ...load.chunks,
    ...load.resources,
    ...(level === resident ? [] : unstreamedOf(resident)),
  ];
  const onGpu = contents.filter(isOnGpu);
  const gpuBytes = onGpu.reduce((sum, thing) => sum + thing.bytes, 0);
  const memory = [
    make("p", against(load.bytes, world.budget)),
    meter(load.bytes / (world.budget || level.total)),
    partsSection("Where it goes", [
      { name: "what is streamed", bytes: load.bytes - level.floor },
      ...level.raw.parts.slice(1),
      ...level.raw.beside,
    ]),
  ];
  return [
    make("h3", `At ${placeText({ ...place, h: load.h }, world.up)}`),
    ...(level === resident ? [] : memory),
    section(
      "Regions here",
      load.zones.filter(zone => !zone.layer),
      region => [link({ level, region }, region.name), counted(region.chunks.length, "chunk")],
    ),
    contentsSection(
      "What fills it",
      contents.filter(thing => !isOnGpu(thing)),
    ),
    contentsSection(`On the GPU: ${size(gpuBytes)}`, onGpu),
  ];
}
