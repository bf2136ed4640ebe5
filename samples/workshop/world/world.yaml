# Edit this while `workshop 600` runs, and bake it again.
world: workshop

types:
  Machine:
    fields:
      name: string
      rate: {type: u32, default: 1, doc: How many things it makes each second.}
      made: {type: u64, default: 0, saved: true}

objects:
  - {id: lathe, type: Machine, fields: {name: lathe, rate: 2}}
  - {id: loom, type: Machine, fields: {name: loom}}
