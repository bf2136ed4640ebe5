# A unit is a pixel of the screen, and y grows down it.
types:
  Ground:
    doc: A square of land. Its picture is on the GPU, so the game cannot read that.
    fields:
      picture: resource<texture>
      land:
        doc: For each row of pixels, a bit for each that can be walked on.
        type: list<u64>
        max_length: 64
  Thing:
    doc: It stands on its position, and is in the way within its radius.
    radius: 10
    fields:
      sprite: resource<texture>
  Player:
    extends: Thing
    fields:
      gold: {type: u32, default: 0, saved: true}
  Dog:
    doc: It follows the player everywhere.
    extends: Thing
    defaults: {sprite: dog}
  Sign:
    extends: Thing
    defaults: {sprite: sign}
    fields:
      text: {type: string, max_length: 76}
  Chest:
    extends: Thing
    defaults: {sprite: chest}
    fields:
      open_sprite: {type: resource<texture>, default: open_chest}
      gold: {type: u32, max: 1000, default: 10}
      is_open: {type: bool, default: false, saved: true}
  Door:
    doc: It leads through the tunnel, to a place in another level.
    extends: Thing
    radius: 18
    defaults: {sprite: door}
    fields:
      level: string
      arrival: vec2
  Gate:
    doc: The far end of the tunnel. It opens once the next level has loaded.
    extends: Thing
    radius: 18
    defaults: {sprite: door}

level: resident
objects:
  - {id: player, type: Player, fields: {sprite: player}}
