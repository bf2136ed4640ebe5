# The game as it was released.
world: depot
include: stock.yaml
objects:
  - {id: flour, prefab: sack, fields: {label: Flour, price: 4}}
  - {id: lamp_oil, type: Ware, fields: {label: Lamp oil, price: 90}}
