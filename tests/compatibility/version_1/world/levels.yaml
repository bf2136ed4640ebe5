level: resident
objects: [{id: purse, type: Chest}]
---
level: lift
airlock: true
objects: [{id: porter, type: Orc}]
---
level: yard
layers:
  main: {cell_size: 50, load_distance: 20}
  night: {enabled: false}
regions:
  stairs: {sphere: {center: [10, 0, 10], radius: 15}, load: [crypt]}
  gate: {polygon: [[100, 0], [120, 0], [110, 20]], load: [crypt]}
  well: {box: {min: [-30, -5, -30], max: [-20, 5, -20]}, load: [crypt]}
objects:
  - {id: chief, prefab: grunt, position: [5, 0, 5], tags: [boss], fields: {friend: scout}}
  - {id: scout, type: Orc, position: [400, 0, 5], scale: 2, fields: {effects: [frozen]}}
  - {id: ghost, type: Orc, layer: night, dormant: true}
  - {type: Stone, position: [1, 0, 1], fields: {mass: 1, serial: 1, mark: héllo}}
chunks:
  crypt:
    objects:
      - {id: hoard, type: Chest, was: box, fields: {items: [{name: gem}]}}
      - id: shrine
        type: Shrine
        fields:
          grid: [[1, 2], [], [3]]
          prices: {b: 2.5, a: 1.5}
          limit: 9
          guard: scout
          spawns: grunt
          skin: skin.tga
          shape: shape.obj
          hum: hum.wav
  wall:
    objects:
      - {id: stone0, type: Stone, position: [0.0, 0, 0.0], rotation: [0, 0, 0], fields: {mass: 0.0, serial: 1000, mark: oak}}
      - {id: stone1, type: Stone, position: [1.25, 1, 0.7], rotation: [0, 17, 0], fields: {mass: 3.7, serial: 1300, mark: ash}}
      - {id: stone2, type: Stone, position: [2.5, 2, 0.3], rotation: [0, 34, 0], fields: {mass: 7.4, serial: 1600, mark: elm}}
      - {id: stone3, type: Stone, position: [3.75, 0, 1.0], rotation: [0, 51, 0], fields: {mass: 1.1, serial: 1900, mark: oak}}
      - {id: stone4, type: Stone, position: [5.0, 1, 0.6], rotation: [0, 68, 0], fields: {mass: 4.8, serial: 2200, mark: ash}}
      - {id: stone5, type: Stone, position: [6.25, 2, 0.2], rotation: [0, 85, 0], fields: {mass: 8.5, serial: 2500, mark: elm}}
      - {id: stone6, type: Stone, position: [7.5, 0, 0.9], rotation: [0, 102, 0], fields: {mass: 2.2, serial: 2800, mark: oak}}
      - {id: stone7, type: Stone, position: [8.75, 1, 0.5], rotation: [0, 119, 0], fields: {mass: 5.9, serial: 3100, mark: ash}}
      - {id: stone8, type: Stone, position: [10.0, 2, 0.1], rotation: [0, 136, 0], fields: {mass: 9.6, serial: 3400, mark: elm}}
      - {id: stone9, type: Stone, position: [11.25, 0, 0.8], rotation: [0, 153, 0], fields: {mass: 3.3, serial: 3700, mark: oak}}
      - {id: stone10, type: Stone, position: [12.5, 1, 0.4], rotation: [0, 170, 0], fields: {mass: 7.0, serial: 4000, mark: ash}}
      - {id: stone11, type: Stone, position: [13.75, 2, 0.0], rotation: [0, 187, 0], fields: {mass: 0.7, serial: 4300, mark: elm}}
      - {id: stone12, type: Stone, position: [15.0, 0, 0.7], rotation: [0, 204, 0], fields: {mass: 4.4, serial: 4600, mark: oak}}
      - {id: stone13, type: Stone, position: [16.25, 1, 0.3], rotation: [0, 221, 0], fields: {mass: 8.1, serial: 4900, mark: ash}}
      - {id: stone14, type: Stone, position: [17.5, 2, 1.0], rotation: [0, 238, 0], fields: {mass: 1.8, serial: 5200, mark: elm}}
      - {id: stone15, type: Stone, position: [18.75, 0, 0.6], rotation: [0, 255, 0], fields: {mass: 5.5, serial: 5500, mark: oak}}
      - {id: stone16, type: Stone, position: [20.0, 1, 0.2], rotation: [0, 272, 0], fields: {mass: 9.2, serial: 5800, mark: ash}}
      - {id: stone17, type: Stone, position: [21.25, 2, 0.9], rotation: [0, 289, 0], fields: {mass: 2.9, serial: 6100, mark: elm}}
      - {id: stone18, type: Stone, position: [22.5, 0, 0.5], rotation: [0, 306, 0], fields: {mass: 6.6, serial: 6400, mark: oak}}
      - {id: stone19, type: Stone, position: [23.75, 1, 0.1], rotation: [0, 323, 0], fields: {mass: 0.3, serial: 6700, mark: ash}}
