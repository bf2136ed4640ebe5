#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "worldbake/values/kind.hpp"
#include "worldbake/values/links.hpp"

namespace worldbake::detail {

/// The most structs that may stand one inside another, in place.
inline constexpr std::uint8_t max_struct_depth = 64;

struct Shape {
  std::uint32_t size;
  std::uint8_t alignment;

  bool operator==(const Shape&) const = default;
};

/// The size and alignment of a kind whose values all have the same. For an optional, those of one
/// that does not stand in place.
constexpr Shape shape_of(Kind kind) {
  switch (kind) {
    case Kind::boolean:
    case Kind::i8:
    case Kind::u8:
      return {1, 1};
    case Kind::i16:
    case Kind::u16:
      return {2, 2};
    case Kind::color:
      return {4, 1};
    case Kind::vec2:
    case Kind::list:
    case Kind::map:
      return {8, 4};
    case Kind::vec3:
      return {12, 4};
    case Kind::vec4:
    case Kind::quat:
      return {16, 4};
    case Kind::i64:
    case Kind::u64:
    case Kind::f64:
    case Kind::ref:
    case Kind::prefab:
    case Kind::resource:
      return {8, 8};
    default:
      return {4, 4};
  }
}

/// Flags take the smallest integer that has a bit for each.
constexpr Shape shape_of_flags(std::size_t count) {
  std::uint8_t size = 1;
  while (size < 8 && size * std::size_t{8} < count) {
    size = static_cast<std::uint8_t>(size * 2);
  }
  return {size, size};
}

constexpr bool is_signed_integer(Kind kind) {
  return kind >= Kind::i8 && kind <= Kind::i64;
}

constexpr bool is_unsigned_integer(Kind kind) {
  return kind >= Kind::u8 && kind <= Kind::u64;
}

/// By ResourceKind.
inline constexpr std::string_view resource_kind_names[] = {"raw", "texture", "mesh", "sound"};

constexpr std::string_view name_of(ResourceKind kind) {
  return resource_kind_names[static_cast<std::size_t>(kind)];
}

constexpr bool is_known(ResourceKind kind) {
  return kind <= ResourceKind::sound;
}

}  // namespace worldbake::detail
