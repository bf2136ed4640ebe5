level: docks

objects:
  - {id: bike, prefab: racer, position: [7, 0, 9], rotation: 90, fields: {name: red racer}}
  - id: delivery
    prefab: truck
    position: [4, 0, 20]
    fields: {name: fish truck}
    components: {Cargo: {goods: [herring, ice]}}
  - {id: foreman, type: Worker, position: [2, 0, 18], fields: {name: The foreman, drives: delivery}}

  # With no id, these are scenery.
  - {type: Lamp, position: [0, 4, 0]}
  - {type: Lamp, position: [0, 4, 30], fields: {color: "#f44"}}
