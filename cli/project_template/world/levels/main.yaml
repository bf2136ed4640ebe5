# yaml-language-server: $schema=../../world.schema.json
level: main

objects:
  - {id: hero, type: Creature, fields: {name: hero, health: 30}}
  - {id: leader, prefab: old_wolf, position: [12, 0, 5]}
  - {type: Wolf, position: [14, 0, 8], rotation: 90}
  - {type: Tree, position: [3, 0, -4]}
