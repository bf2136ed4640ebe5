# Frozen. It has what version 2 added: shared values, cut heads, a landscape, rigs, and each kind of
# loading.
world: vale
include: things.yaml
settings: {share_values: true, max_spawned: 8, max_travellers: 8, state_size: 32KiB}

structs:
  Stock: {fields: {goods: list<string>, prices: map<f32>, owner: optional<ref>}}

types:
  Prop: {fields: {mesh: resource<mesh>}}
  Stall: {was: Booth, fields: {cry: string, coins: {type: i32, default: 1, saved: true}}}
  Puppet:
    fields: {mesh: resource<mesh>, bones: resource<skeleton>, clip: resource<animation>}

resources:
  wall: {kind: texture, file: wall.tga, format: astc4x4, memory: gpu, load: on_demand}
  stone: {kind: texture, file: wall.tga, format: bc7, load: on_demand}
  tale: {kind: raw, file: tale.txt, load: in_pieces}
resource_rules:
  - {files: pine.obj, kind: mesh, quantize: true}

prefabs:
  pine: {type: Prop, radius: 1, fields: {mesh: pine.obj}}
  stall:
    type: Stall
    spawnable: true
    fields: {cry: "Apples and pears, picked this morning and never a bruise among them!"}
    components: {Stock: {goods: [apple, pear, quince, medlar], prices: {apple: 1.5, pear: 2}}}
    children: [{id: till, type: Stall, position: [0, 1, 0], fields: {cry: Ring}}]

layers:
  main: {cell_size: 32, load_distance: 10}
  land: {cell_size: 32, load_distance: 20}
  far: {stands_in_for: land, cell_size: 64, load_distance: 200}
terrain:
  ground: {heights: land.r16, size: 64, height: [0, 16], layer: land}
scatter:
  wood: {prefab: pine, layer: land, on: ground, density: 0.02, rotation: [0, 360]}
