# An island of 4 by 4 km. The files that it names are written by make_world.py.
world: island
settings: {budget: 16MiB, gpu_budget: 32MiB}

resource_rules:
  - {files: "**", kind: mesh, memory: gpu}
  - {files: "**", kind: texture, memory: gpu}
  - {files: "*.gltf", kind: mesh, lods: [0.4, 0.15]}

layers:
  land: {cell_size: 128, load_distance: 400}
  things: {cell_size: 128, load_distance: 400}
  meadow: {cell_size: 64, load_distance: 80}
  far: {stands_in_for: [land, things], cell_size: 512, load_distance: 1200, tolerance: 0.8}
  horizon: {stands_in_for: far, cell_size: 1024, load_distance: 5000, tolerance: 2}

terrain:
  ground:
    heights: heights.r16
    color: colors.tga
    size: [4096, 4096]
    height: [-40, 600]
    layer: land

types:
  Prop: {}

prefabs:
  pine: {type: Prop, scene: pine.gltf}
  oak: {type: Prop, scene: oak.gltf}
  boulder: {type: Prop, scene: boulder.gltf}
  grass: {type: Prop, scene: grass.gltf}
  flowers: {type: Prop, scene: flowers.gltf}
  cottage: {type: Prop, scene: cottage.gltf, layer: things, on: ground}
  barn: {type: Prop, scene: barn.gltf, layer: things, on: ground}
  mill: {type: Prop, scene: mill.gltf, layer: things, on: ground}
  tower: {type: Prop, scene: tower.gltf, layer: things, on: ground}
  sea: {type: Prop, scene: sea.gltf}

scatter:
  pines:
    {prefab: pine, layer: things, on: ground, density: 0.014, mask: woods.png,
     height: [45, 330], slope: [0, 38], rotation: [0, 360], scale: [0.7, 1.4]}
  oaks:
    {prefab: oak, layer: things, on: ground, density: 0.007, mask: woods.png,
     height: [5, 70], slope: [0, 30], rotation: [0, 360], scale: [0.7, 1.3]}
  boulders:
    {prefab: boulder, layer: things, on: ground, density: 0.0005, height: [-1, 600],
     rotation: [0, 360], scale: [0.3, 1.8], align: 1}
  grass:
    {prefab: grass, layer: meadow, on: ground, density: 0.4, mask: meadows.png,
     rotation: [0, 360], scale: [0.6, 1.4]}
  flowers:
    {prefab: flowers, layer: meadow, on: ground, density: 0.04, mask: meadows.png,
     rotation: [0, 360], scale: [0.7, 1.2]}

instances:
  stone_circle: {prefab: boulder, layer: things, on: ground, file: stones.csv}

tables:
  - {file: villages.csv}

objects:
  - {id: sea, prefab: sea, position: [2048, 0, 2048]}
  - {id: tower, prefab: tower, position: [3150, 0, 1500]}
  - {id: start, type: Prop, position: [1405, 0, 2915], rotation: -44, on: ground}
