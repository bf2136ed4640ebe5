world: every_type

enums:
  Key: {brass: 1, iron: 5}
flags:
  Damage: [fire, ice, poison]

structs:
  Loot:
    doc: What a creature leaves behind.
    fields:
      item: string
      count: {type: u8, default: 1, min: 1, max: 99}
      inside: list<Loot>
  Health: {fields: {hp: {type: i32, default: 20, saved: true}}}
  Solid: {}

types:
  Thing: {abstract: true}
  Creature:
    extends: Thing
    fields:
      weight: {type: f64, default: 70}
      is_awake: {type: bool, default: true}
  Orc:
    doc: A foot soldier.
    extends: Creature
    defaults: {weight: 110}
    fields: {rank: {type: u8, default: 1}}
    components: {Health: {hp: 30}, Solid: {}}
  Chief:
    extends: Orc
    fields: {followers: list<ref<Orc>>}
  Sample:
    fields:
      a_bool: bool
      an_i8: i8
      an_i16: i16
      an_i32: i32
      an_i64: i64
      a_u8: u8
      a_u16: u16
      a_u32: u32
      a_u64: u64
      an_f32: f32
      an_f64: f64
      text: string
      a_vec2: vec2
      a_vec3: vec3
      a_vec4: vec4
      a_quat: quat
      a_color: color
      key: Key
      damage: Damage
      loot: Loot
      creature: ref<Creature>
      anything: ref
      spawns: prefab<Orc>
      notes: resource<raw>
      grid: list<list<i16>>
      weights: map<f64>
      drops: map<Loot>
      some_number: optional<f64>
      no_number: optional<f64>
      some_text: optional<string>
      no_text: optional<string>
      some_loot: optional<Loot>
      some_ref: optional<ref<Orc>>
      no_ref: optional<ref<Orc>>
      no_notes: optional<resource<raw>>

prefabs:
  grunt: {type: Orc, fields: {rank: 2}}

objects:
  - {id: cow, type: Creature, fields: {weight: 600, is_awake: false}}
  - {id: orc, prefab: grunt, position: [1, 2, 3]}
  - {id: chief, type: Chief, fields: {rank: 9, weight: 150, followers: [orc]}}
  - id: sample
    type: Sample
    fields:
      a_bool: true
      an_i8: -8
      an_i16: -1600
      an_i32: -320000
      an_i64: -6400000000
      a_u8: 200
      a_u16: 60000
      a_u32: 4000000000
      a_u64: 18000000000000000000
      an_f32: 0.1
      an_f64: 0.1
      text: héllo
      a_vec2: [1, 2]
      a_vec3: [1, 2, 3]
      a_vec4: [1, 2, 3, 4]
      a_quat: [0, 1, 0, 0]
      a_color: "#102030"
      key: iron
      damage: [fire, poison]
      loot: {item: bag, inside: [{item: coin, count: 12}]}
      creature: chief
      anything: cow
      spawns: grunt
      notes: notes.txt
      grid: [[1, 2], [], [3]]
      weights: {b: 2.5, a: 1.5}
      drops: {rare: {item: gem}}
      some_number: 0
      some_text: ""
      some_loot: {item: map}
      some_ref: orc
