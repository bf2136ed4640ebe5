world: dungeon
settings: {max_spawned: 64}

structs:
  Health:
    fields: {hp: {type: i32, default: 10, min: 0, saved: true}}

types:
  Hero:
    fields: {bag: {type: list<Loot>, max_length: 8, saved: true}}
  Monster:
    radius: 0.5
    fields:
      name: string
      guards: optional<ref<Chest>>
    components: {Health: {}}
  Ghost: {extends: Monster, tags: [undead]}
  Chest:
    fields: {loot: {type: optional<Loot>, saved: true}}
  Arrow:
    fields:
      speed: {type: f32, default: 4}
      damage: {type: i32, default: 10}
  Torch: {}
  Shrine: {}

enums:
  Loot: [gem, key, rope]

prefabs:
  arrow: {type: Arrow, spawnable: true}
  torch: {type: Torch, spawnable: true}

level: resident
objects:
  - {id: hero, type: Hero}
---
level: crypt
layers:
  main: {cell_size: 50, load_distance: 10}
objects:
  - {id: shrine, type: Shrine, position: [1, 0, 1]}
  - {id: chest, type: Chest, position: [14, 0, 1], fields: {loot: gem}}
  - {id: rat, type: Monster, position: [9, 0, 1], fields: {name: rat, guards: chest}}
  - {id: troll, type: Monster, position: [12, 0, 1], fields: {name: troll}, components: {Health: {hp: 30}}}
  - {id: wraith, type: Ghost, position: [16, 0, 3], fields: {name: wraith}, dormant: true}
