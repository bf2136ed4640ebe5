# An open world: objects go into cells by their positions.
level: surface
layers:
  main: {cell_size: 50, load_distance: 30}
  night: {cell_size: 100, load_distance: 30, enabled: false}

objects:
  - {type: Tree, position: [10, 0, 20]}
  - {type: Tree, position: [35, 0, 30], fields: {height: 9}}
  - {type: Tree, position: [70, 0, 15]}
  - {type: Sign, position: [110, 0, 25], fields: {text: signs/mine.txt}}
  - {type: Tree, position: [160, 0, 40]}
  - {type: Lantern, position: [180, 0, 25], layer: night}
  - {id: lever, type: Lever, position: [210, 0, 25], fields: {opens: sluice}}
  - {id: sluice, type: Gate, position: [480, 0, 25]}
