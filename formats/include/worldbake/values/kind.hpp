#pragma once

#include <cstdint>

namespace worldbake {

/// What sort of thing a value is. The numbers are part of the file format.
enum class Kind : std::uint8_t {
  null,  ///< No value: an unset optional, or a field that does not exist.
  boolean,
  i8,
  i16,
  i32,
  i64,
  u8,
  u16,
  u32,
  u64,
  f32,
  f64,
  string,
  vec2,
  vec3,
  vec4,
  quat,
  color,
  enumeration,
  flags,
  structure,
  object,  ///< The fields of an object.
  ref,
  prefab,
  resource,
  list,
  map,
  optional,
};

}  // namespace worldbake
