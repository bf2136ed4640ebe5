prefabs:
  racer:
    type: Motorcycle
    fields: {top_speed: 140}
  truck:
    type: Vehicle
    fields: {fuel: diesel, wheels: 6}
    components: {Cargo: {}}
    children:
      - {id: headlamp, type: Lamp, position: [0, 1, 3]}
