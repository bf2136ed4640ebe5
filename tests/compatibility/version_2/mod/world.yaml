# Frozen. It is an overlay for the world beside it.
world: fair
types:
  Tent: {extends: Stall, fields: {poles: u8}}
objects:
  - {id: tent, prefab: stall, type: Tent, position: [9, 0, 9], fields: {poles: 4}}
changes:
  - {id: s1, fields: {cry: Sold out}}
  - {id: s2, remove: true}
