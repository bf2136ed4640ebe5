# The benchmark adds the objects.
world: crowd
types:
  Orc:
    radius: 0.5
    fields:
      hp: {type: i32, saved: true}
      armour: {type: i32, default: 2}
      speed: {type: f32, default: 1.5}
      name: {type: string, default: Grum}
      patrol: {type: vec3, default: [1, 0, 0]}
      level: {type: i32, default: 1}
  Arrow:
    fields: {speed: {type: f32, default: 30}}
prefabs:
  arrow: {type: Arrow, spawnable: true}
