# This is baked against the release, with none of its sources.
world: harvest
types:
  Fruit: {extends: Ware, fields: {is_ripe: bool}}
resources:
  sign: {kind: raw, file: sign.txt}
objects:
  - {id: apples, prefab: sack, type: Fruit, fields: {label: Apples, price: 3, is_ripe: true}}
changes:
  - {id: flour, fields: {price: 2}}
  - {id: rope, remove: true}
