types:
  Ware:
    fields:
      label: string
      price: u16
      weight: {type: u8, default: 1}
prefabs:
  sack: {type: Ware, fields: {weight: 25}}
resources:
  sign: {kind: raw, file: sign.txt, resident: true}
objects:
  - {id: rope, type: Ware, fields: {label: Rope, price: 6}}
