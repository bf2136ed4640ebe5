# The schema and prefabs of the tests of objects and saves. Each test adds objects of its own.
world: arena

enums:
  Mood: [calm, angry, afraid]
flags:
  Effect: [burning, frozen, poisoned]

structs:
  Health: {fields: {hp: {type: i32, default: 20, min: 0, max: 100, saved: true}}}
  Solid: {}
  Item:
    fields:
      name: {type: string, default: thing, max_length: 8}
      count: {type: u8, default: 1, min: 1}
      runes: {type: list<Mood>, max_length: 2}
  Stats:
    fields:
      title: {type: string, default: Grunt}
      level: {type: u16, default: 1, saved: true}
  Aim: {fields: {yaw: {type: f32, default: 0}, pitch: {type: f32, default: 0}}}

types:
  Thing: {abstract: true}
  Rock: {extends: Thing}
  Arrow: {extends: Thing, fields: {speed: {type: f32, default: 10}}}
  Creature:
    extends: Thing
    fields:
      speed: {type: f32, default: 1}
      mood: {type: Mood, default: calm, saved: true}
      friend: {type: optional<ref<Creature>>, saved: true}
  Orc:
    extends: Creature
    fields:
      stats: Stats
      aim: {type: Aim, saved: true}
      effects: {type: Effect, saved: true}
    components: {Health: {}}
  Chest:
    extends: Thing
    fields:
      is_open: {type: bool, default: false, saved: true}
      gold: {type: u8, default: 5, saved: true}
      serial: {type: i64, default: 0, saved: true}
      weight: {type: f64, default: 1, max: 1000, saved: true}
      label: {type: string, default: "", max_length: 12, saved: true}
      note: {type: optional<string>, max_length: 12, saved: true}
      items: {type: list<Item>, max_length: 3, saved: true}
      trap: {type: optional<Item>, saved: true}
      code: {type: optional<list<i16>>, max_length: 4, saved: true}
      tint: {type: color, default: "#000", saved: true}
      push: {type: vec2, default: [0, 0], min: -1, max: 1, saved: true}
      drops: {type: optional<prefab<Arrow>>, saved: true}
      maker: {type: string, default: Grum}

prefabs:
  arrow: {type: Arrow, spawnable: true}
  grunt: {type: Orc, spawnable: true, radius: 1}
  box: {type: Chest, spawnable: true}
  patrol:
    type: Orc
    spawnable: true
    fields: {friend: dog}
    children:
      - {id: dog, type: Creature, position: [2, 0, 0], fields: {friend: ..}}
      - {id: ghost, type: Creature, dormant: true}
      - {type: Rock, position: [0, 1, 0]}
