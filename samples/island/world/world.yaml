world: island
include: ["*.yaml"]

# The bake fails if any walk could need more than this.
settings: {budget: 2MiB}

types:
  Tree:
    radius: 3
    fields:
      height: {type: f32, min: 1, default: 6}
  Lantern: {}
  Sign:
    fields:
      text: resource<raw>
  Gate: {}
  Lever:
    fields:
      # Hard: wherever the lever is loaded, so is its gate.
      opens: {type: ref<Gate>, hard: true}
