# The same game a month later. Flour has a better label, and lamp oil has lost a stray zero.
world: depot
include: stock.yaml
objects:
  - {id: flour, prefab: sack, fields: {label: Rye flour, price: 4}}
  - {id: lamp_oil, type: Ware, fields: {label: Lamp oil, price: 9}}
