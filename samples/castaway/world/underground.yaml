# An air lock: the player walks it while the island and the cave are swapped.
level: tunnel
airlock: true
objects:
  - {type: Sign, position: [-30, -60], fields: {text: Nothing but this tunnel has to be loaded.}}
  - {id: gate, type: Gate, position: [0, -180]}
---
level: cave
layers:
  main: {cell_size: 256, load_distance: 380}
objects:
  - {id: way_out, type: Door, position: [0, 45], fields: {level: island, arrival: [0, -2990]}}
  - {id: hoard, type: Chest, position: [0, -630], fields: {gold: 500}}
  - {type: Sign, position: [45, -600], fields: {text: You found the hoard!}}
