world: "an \"awkward\" world\\"

enums:
  Mode: [default, 2d, "NULL", DEBUG, None, Mode, __LINE__]
  Extreme: {least: -2147483648, most: 2147483647}
  Nothing: []
flags:
  union: [new, delete]

structs:
  Health:
    doc: "Ends a line with \\\nand a trigraph ??/\n*/ #error escaped\r#error too \u202E \\ "
    fields:
      Health: {type: i32, default: 3, doc: "a backslash at the end \\"}
      after: {type: i32, default: 4}
  std: {fields: {std: {type: i16, default: 5}, worldbake: string}}
  awkward: {}
  "quo\"te??/": {}

types:
  Names:
    fields:
      class: {type: i32, default: 1}
      errno: {type: i32, default: 2}
      linux: {type: i32, default: 3}
      near: {type: i32, default: 4}
      max-hp: {type: i32, default: 5}
      größe: {type: i32, default: 6}
      Health: Health
      Mode: {type: Mode, default: 2d}
      Derived: {type: i32, default: 7}
      ERROR: {type: i32, default: 8}
      padding_at_54: {type: u8, default: 9}
      union: {type: union, default: [delete]}
      std: std
  Derived:
    extends: Names
    defaults: {Derived: 70, Health: {Health: 30}, Mode: default, union: []}
  Numbers:
    fields:
      tiny: {type: f32, default: 1e-18}
      tinier: {type: f64, default: 1e-18}
      subnormal: {type: f32, default: 1e-45}
      negative_zero: {type: f32, default: -0.0}
      negative_zero_64: {type: f64, default: -0.0}
      endless: {type: f32, default: .inf}
      endless_64: {type: f64, default: -.inf}
      largest: {type: f32, default: 3.4028235e38}
      whole: {type: f64, default: 1e22}
      rounded_once: {type: f32, default: 1.00000005960464477539062501}
      least_8: {type: i8, default: -128}
      least_32: {type: i32, default: -2147483648}
      least_64: {type: i64, default: -9223372036854775808}
      most_64: {type: u64, default: 18446744073709551615}
      extreme: {type: Extreme, default: least}
      vector: {type: vec3, default: [-0.0, .inf, 0.1]}
      turn: {type: quat, default: 90}
      tint: {type: color, default: "#10203040"}
      spawns: {type: prefab<Names>, default: plain}
  OtherNumbers:
    extends: Numbers
    defaults: {negative_zero: 0.0, vector: [0, 1, 2], tint: "#fff", extreme: most}

prefabs:
  plain: {type: Names, fields: {std: {worldbake: text}}}

objects:
  - {id: names, type: Names, fields: {std: {worldbake: text}}}
  - {id: derived, type: Derived, fields: {std: {worldbake: text}}}
  - {id: numbers, type: Numbers}
  - {id: other_numbers, type: OtherNumbers}
