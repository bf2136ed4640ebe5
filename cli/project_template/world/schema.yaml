# yaml-language-server: $schema=../world.schema.json
# Each type becomes a C++ struct in world.hpp.
types:
  Creature:
    fields:
      name: string
      health: {type: i32, min: 1, default: 10}
  Wolf:
    extends: Creature
    defaults: {name: wolf, health: 25}
  Tree: {}

prefabs:
  old_wolf:
    type: Wolf
    fields: {name: old wolf, health: 15}
