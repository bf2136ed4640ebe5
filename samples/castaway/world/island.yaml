# Edit this while the game and `worldbake bake --watch` run.
level: island
layers:
  main: {cell_size: 256, load_distance: 380}
objects:
  - {type: Sign, position: [-45, -30], fields: {text: The road north leads to a cave.}}
  - {id: dog, type: Dog, position: [-24, 16]}
  - {id: flotsam, type: Chest, position: [75, 0], fields: {gold: 5}}
  - {id: beach_chest, type: Chest, position: [-170, -40]}
  - {id: road_chest, type: Chest, position: [50, -520], fields: {gold: 20}}
  - {type: Sign, position: [-50, -1500], fields: {text: Half way. The beach is out of memory.}}
  - {id: hill_chest, type: Chest, position: [-55, -2300], fields: {gold: 40}}
  - {id: cave_mouth, type: Door, position: [0, -3030], fields: {level: cave, arrival: [0, 0]}}
