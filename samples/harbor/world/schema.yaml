enums:
  Fuel: [petrol, diesel]

structs:
  Cargo:
    doc: What something carries.
    fields:
      goods: list<string>

types:
  Vehicle:
    radius: 2
    fields:
      name: string
      fuel: {type: Fuel, default: petrol}
      wheels: {type: i32, min: 2, max: 6, default: 4}
      top_speed: {type: f32, min: 0, default: 80, doc: In km/h.}
  Motorcycle:
    extends: Vehicle
    defaults: {wheels: 2, top_speed: 100}
  Worker:
    fields:
      name: string
      drives: optional<ref<Vehicle>>
  Lamp:
    fields:
      color: {type: color, default: "#ffd890"}
