# The schema that a game was built against. The tests bake later versions of it.
world: older

enums:
  Fuel: [petrol, diesel]
structs:
  Engine: {fields: {power: {type: i32, default: 90}}}
  Paint: {fields: {coats: {type: u8, default: 1}}}
types:
  Tree: {fields: {height: {type: f32, default: 4}}}
  Van: {fields: {fuel: {type: Fuel, default: petrol}, spares: list<Engine>}}
  Garage: {fields: {van: ref<Van>}}

objects:
  - {id: tree, type: Tree, components: {Engine: {}, Paint: {coats: 2}}}
  - {id: van, type: Van}
  - {id: garage, type: Garage, fields: {van: van}}
