world: patrol
enums: {Rank: [private, sergeant]}
types:
  Guard:
    fields:
      name: string
      rank: {type: Rank, default: private}
      route: list<vec2>
      hp: {type: i32, default: 10, saved: true}
layers: {main: {cell_size: 100, load_distance: 20}}
objects:
  - {id: gate, type: Guard, position: [50, 0, 50], fields: {name: Gate guard, route: [[0, 0], [0, 8]]}}
  - {id: tower, type: Guard, position: [250, 0, 50], fields: {name: Tower guard, rank: sergeant}}
