// The panels of a level and of a place. What `worldbake budget` also shows has the same figures.
import { link, linkTo } from "address.js";
import { make, meter, section } from "dom.js";
import { bySize, largestFirst } from "lists.js";
import { against, counted, placeText, size } from "wording.js";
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
    largestFirst("Loaded with the level", unstreamedOf(level)),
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
 * @param {string} heading
 * @param {RawLevel["parts"]} parts
 */
function partsSection(heading, parts) {
  const used = parts.filter(part => part.bytes > 0);
  return section(heading, used, part => [part.name, size(part.bytes)]);
}

/** @param {Level} level */
function unstreamedOf(level) {
  return [...level.chunks, ...level.resources].filter(thing => !thing.streamed);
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
  const stayOf = (/** @type {Loadable} */ thing) =>
    thing.level === resident ? "resident" : thing.streamed ? "streamed" : "with the level";
  const memory = [
    make("p", against(load.bytes, world.budget)),
    meter(load.bytes / (world.budget || level.total)),
    partsSection("Where it goes", [
      { name: "pool blocks of what is streamed", bytes: load.bytes - level.floor },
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
    section("What fills it", contents.sort(bySize), thing => [
      linkTo(thing),
      make("span.quiet", stayOf(thing)),
      size(thing.bytes),
    ]),
  ];
}
