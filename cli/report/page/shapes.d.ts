// The shapes of the page's data. Those named Raw are as cli/report/*_data.cpp writes them.
// On the map, `u` and `v` are the two ground axes and `h` is the up axis.

interface RawWorld {
  world: string;
  up: "y" | "z";
  budget: number;
  needed: number;
  gpu_budget: number;
  gpu_needed: number;
  sources: number;
  block_items: number;
  resource_kinds: string[];
  levels: RawLevel[];
  swatch_side: number;
  swatches: string;
}

interface RawLevel {
  name: string;
  role: "level" | "airlock" | "resident";
  /** Its most memory in `worldbake budget`. For the resident level, what it adds to the others. */
  peak: number;
  /** They add up to `peak`, and the first is the pools. Empty for the resident level. */
  parts: { name: string; bytes: number }[];
  /** What else must fit in the budget while it is open. */
  beside: { name: string; bytes: number }[];
  worst: number[] | null;
  gpu_peak: number;
  gpu_worst: number[] | null;
  /** The share of the first part that is fixed places, and not pools. */
  placed_bytes: number;
  pools: { size: number; count: number }[];
  chunks: (Sized & {
    kind: "chunk" | "prefab";
    priority: number;
    resources: number[];
    needs: number[];
  })[];
  /** `owner` is the number of the resource that has its bytes, in the resident level if borrowed. */
  resources: (Sized & {
    kind: string;
    facts: string;
    home: Home;
    is_borrowed: boolean;
    owner: number;
  })[];
  layers: Layer[];
  regions: RawRegion[];
  overhangs: Overhang[];
  objects: {
    /** The names of the series of blocks that hold RawObjects and Parts. */
    blocks: string;
    part_blocks: string;
    part_count: number;
    ids: string[];
    type_names: string[];
    chunk_ends: number[];
    types: number[];
    radii: number[];
    positions: number[][];
  };
  outlines: (Omit<Outline, "bounds"> & { objects: number[] })[];
  uses: { object: number; field: string; kind: string; target: string }[];
  types: { name: string; objects: number; memory_bytes: number }[];
  patches: Patch[];
  landscape: LandscapeEntry[];
}

/** A terrain, or the copies of one entry, as a square picture over its bounds. */
interface LandscapeEntry {
  name: string;
  /** Zero for a terrain. */
  copies: number;
  /** The number of one of its chunks. */
  chunk: number;
  min: number[];
  max: number[];
  side: number;
  /** In base64, 16 bits each: 0 for nothing, or a height from 1 to 4095, or a number of copies. */
  pixels: string;
}

/** A `kind` is `color`, `ref`, `prefab` or a kind of resource. A list of numbers is a vector. */
type RawValue =
  null | boolean | number | string | number[] | { part: number } | { kind: string; text: string };

/** A list, the named members of a struct or a map, or a long text as its only item. */
interface Part {
  names?: string[];
  items: RawValue[];
  is_text?: boolean;
}

interface RawObject {
  parent: string | null;
  position: number[];
  rotation: number[];
  scale: number[];
  radius: number;
  dormant: boolean;
  tags: RawValue;
  fields: Part;
  components: RawValue;
}

/** Where the bytes of a loaded resource are. */
type Home = "buffer" | "gpu" | "disk";

interface Sized {
  name: string;
  /** It comes and goes with the sources. */
  streamed: boolean;
  on_demand: boolean;
  bytes: number;
  /** The bytes that it takes while it is streamed in, which are aligned. */
  blocks: number;
  stored: number;
}

interface Layer {
  name: string;
  cell_size: number;
  distance: number;
  margin: number;
  stands_in_for: string[];
  switchable: boolean;
  /** Two indices and a chunk's number each. */
  cells: number[][];
}

interface RawRegion {
  name: string;
  min: number[];
  max: number[];
  distance: number;
  margin: number;
  corners: number[][];
  chunks: number[];
}

/** A circle on the ground around objects that reach far out of their cell. */
interface Overhang {
  centre: number[];
  radius: number;
  objects: number;
  layer: number;
  chunks: number[];
}

/** Its corners and bounds are relative to an object that has it. */
interface Outline {
  bounds: Rect;
  closed: boolean;
  is_map: boolean;
  corners: number[];
}
interface Patch {
  object: number;
  width: number;
  cell: number[];
  opacity: number;
  tiles: number[];
}

interface Rect {
  u0: number;
  v0: number;
  u1: number;
  v1: number;
}

/**
 * A cell, an overhang or a region. A source wants its chunks within `distance` of the box or the
 * polygon.
 */
interface Zone extends Rect {
  h0: number;
  h1: number;
  name: string;
  corners: number[][];
  distance: number;
  margin: number;
  chunks: Chunk[];
  /** Null for a region. */
  layer: Layer | null;
  overhang?: Overhang;
}

/** An object's field that makes something load. */
interface Use {
  level: Level;
  object: number;
  field: string;
}

interface Loadable extends Sized {
  level: Level;
  kind: string;
  uses: Use[];
}
interface Resource extends Loadable {
  facts: string;
  holders: Chunk[];
  home: Home;
  /** Another resource that has the same bytes, and that they are counted for. */
  owner: Resource | null;
}

/** A chunk or a prefab. Its objects are those from `first` up to `end`. */
interface Chunk extends Loadable {
  first: number;
  end: number;
  priority: number;
  resources: Resource[];
  needs: Chunk[];
  zones: Zone[];
  /** The layer that it is a cell of. */
  layer: Layer | null;
  bounds: Rect | null;
  /** Those of its lowest and highest objects. A cell has every height. */
  heights: [number, number];
  /** Whether its bounds are those of a cell or an editor's map, and not just of some objects. */
  has_edges: boolean;
}

interface Level {
  raw: RawLevel;
  name: string;
  chunks: Chunk[];
  resources: Resource[];
  /** Its chunks and resources, by kind, a space and name. */
  loadables: Map<string, Chunk | Resource>;
  zones: Zone[];
  regions: Zone[];
  /** By object. Those from `placed` on are in prefabs. */
  u: number[];
  v: number[];
  h: number[];
  placed: number;
  outlines: Map<number, Outline>;
  bounds: Rect;
  peak: number;
  /** With all that is needed beside it: with its pools full, and with them empty. */
  total: number;
  floor: number;
  /** With every layer on, at any height. */
  worst: Place | null;
  gpu_worst: Place | null;
  /** Whether `v` grows down the screen. */
  runs_down: boolean;
  by_id?: Map<string, number>;
}

/** With no height, it stands for the worst one that the filter allows. */
interface Place {
  u: number;
  v: number;
  h?: number;
}

/** What a level can stream in for a source at a place. Its bytes are those in the buffer. */
interface Load {
  zones: Zone[];
  chunks: Set<Chunk>;
  resources: Set<Resource>;
  bytes: number;
  h?: number;
}

/** The place that needs the most of those shown. There is none if all need the same. */
interface Worst {
  place: Place | null;
  bytes: number;
  /** False if the search gave up before it had ruled out a worse place. */
  isExact: boolean;
}

/** What the reader has chosen to see. */
interface Filter {
  heat: string;
  lowest: number;
  highest: number;
  /** A range that was asked for with its ends reversed. */
  refused_heights: number[] | null;
  hidden_types: Set<string>;
  hidden_parts: Set<string>;
  layers_off: Set<string>;
}

/** What an address selects. */
interface Choice {
  level: Level;
  object?: number;
  chunk?: Chunk;
  resource?: Resource;
  region?: Zone;
  type?: string;
  /** Part of an id, in lower case. */
  match?: string;
  place?: Place;
}

type Content = Node | string | null | false;

declare class DecompressionStream extends TransformStream {
  constructor(format: string);
}
