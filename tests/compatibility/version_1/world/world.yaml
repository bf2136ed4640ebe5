# Frozen. It has each kind of value, level, layer, region and resource.
world: keep
include: levels.yaml
settings: {up: y, sources: 2, max_spawned: 16, state_size: 16KiB, budget: 4MiB}

enums:
  Mood: [calm, angry]
flags:
  Effect: [burning, frozen]

structs:
  Health: {fields: {hp: {type: i32, default: 20, min: 0, max: 100, saved: true}}}
  Item:
    fields:
      name: {type: string, default: thing, max_length: 8}
      count: {type: u8, default: 1}

types:
  Thing: {abstract: true}
  Stone: {extends: Thing, fields: {mass: f32, serial: u32, mark: string}}
  Orc:
    extends: Thing
    radius: 1
    components: {Health: {}}
    fields:
      mood: {type: Mood, default: calm, saved: true}
      effects: {type: Effect, saved: true}
      friend: {type: optional<ref<Orc>>, saved: true}
  Chest:
    extends: Thing
    was: Crate
    fields:
      is_open: {type: bool, default: false, saved: true}
      gold: {type: u64, default: 5, saved: true, was: coins}
      weight: {type: f64, default: 0.1, saved: true}
      label: {type: string, default: "", max_length: 12, saved: true}
      items: {type: list<Item>, max_length: 3, saved: true}
      trap: {type: optional<Item>, saved: true}
      tint: {type: color, default: "#102030", saved: true}
      push: {type: vec2, default: [1, 2], saved: true}
      turn: {type: quat, default: [0, 1, 0, 0], saved: true}
  Shrine:
    extends: Thing
    fields:
      tiny: {type: i8, default: -8}
      wide: {type: i64, default: -6400000000}
      size: {type: vec3, default: [1, 2, 3]}
      plane: {type: vec4, default: [1, 2, 3, 4]}
      grid: list<list<i16>>
      prices: map<f64>
      limit: optional<u16>
      guard: {type: ref<Orc>, hard: true}
      spawns: prefab<Orc>
      skin: resource<texture>
      shape: resource<mesh>
      hum: resource<sound>

resources:
  motto: {kind: raw, file: motto.txt, resident: true}

prefabs:
  grunt:
    type: Orc
    spawnable: true
    children: [{id: pack, type: Chest, position: [0, 1, 0]}]
