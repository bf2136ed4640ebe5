#pragma once

// The table of field kinds. docs/extending.md shows how to add one.
//
// Code that treats kinds differently switches on a row's `category` or `storage`, with no
// `default`. The compiler then names every place that a new category or storage must reach. Never
// rely on the order of `Kind`: its numbers are in files, so a new kind goes at the end.

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string_view>

#include "worldbake/values/kind.hpp"
#include "worldbake/values/links.hpp"

namespace worldbake::detail {

/// The most structs that may stand one inside another, in place.
inline constexpr std::uint8_t max_struct_depth = 64;

/// A set of flags has a bit for each in one integer.
inline constexpr std::size_t most_flags = 64;

struct Shape {
  std::uint32_t size;
  std::uint8_t alignment;

  bool operator==(const Shape&) const = default;
};

/// Kinds that mean the same sort of thing, and differ only in size or in what they name.
enum class Category : std::uint8_t {
  null,
  boolean,
  signed_integer,
  unsigned_integer,
  real,
  text,
  vector,
  quat,
  color,
  enumeration,
  flags,
  record,  ///< A struct, or the fields of an object.
  link,    ///< A ref, a prefab or a resource, each of which is an id.
  list,
  map,
  optional,
};

/// How a value is held, which is all that code needs to know to copy, hash or walk it.
enum class ValueStorage : std::uint8_t {
  bits,      ///< One number of up to eight bytes, in place.
  bytes,     ///< Several numbers, in place.
  text,      ///< An offset to a string.
  record,    ///< Fields, in place.
  sequence,  ///< An offset to items, and their count.
  optional,
};

struct KindRow {
  Kind kind;
  Category category;
  ValueStorage storage;
  /// Flags and records work out their own, and so does an optional that stands in place.
  Shape shape;
  std::string_view name;      ///< As a schema spells it. Empty for a kind that users declare.
  std::string_view cpp_name;  ///< The type, or the template, in a generated header.
};

inline constexpr KindRow kind_rows[] = {
    {Kind::null, Category::null, ValueStorage::bits, {4, 4}, "", ""},
    {Kind::boolean, Category::boolean, ValueStorage::bits, {1, 1}, "bool", "bool"},
    {Kind::i8, Category::signed_integer, ValueStorage::bits, {1, 1}, "i8", "std::int8_t"},
    {Kind::i16, Category::signed_integer, ValueStorage::bits, {2, 2}, "i16", "std::int16_t"},
    {Kind::i32, Category::signed_integer, ValueStorage::bits, {4, 4}, "i32", "std::int32_t"},
    {Kind::i64, Category::signed_integer, ValueStorage::bits, {8, 8}, "i64", "std::int64_t"},
    {Kind::u8, Category::unsigned_integer, ValueStorage::bits, {1, 1}, "u8", "std::uint8_t"},
    {Kind::u16, Category::unsigned_integer, ValueStorage::bits, {2, 2}, "u16", "std::uint16_t"},
    {Kind::u32, Category::unsigned_integer, ValueStorage::bits, {4, 4}, "u32", "std::uint32_t"},
    {Kind::u64, Category::unsigned_integer, ValueStorage::bits, {8, 8}, "u64", "std::uint64_t"},
    {Kind::f32, Category::real, ValueStorage::bits, {4, 4}, "f32", "float"},
    {Kind::f64, Category::real, ValueStorage::bits, {8, 8}, "f64", "double"},
    {Kind::string, Category::text, ValueStorage::text, {4, 4}, "string", "worldbake::String"},
    {Kind::vec2, Category::vector, ValueStorage::bytes, {8, 4}, "vec2", "worldbake::Vec2"},
    {Kind::vec3, Category::vector, ValueStorage::bytes, {12, 4}, "vec3", "worldbake::Vec3"},
    {Kind::vec4, Category::vector, ValueStorage::bytes, {16, 4}, "vec4", "worldbake::Vec4"},
    {Kind::quat, Category::quat, ValueStorage::bytes, {16, 4}, "quat", "worldbake::Quat"},
    {Kind::color, Category::color, ValueStorage::bits, {4, 1}, "color", "worldbake::Color"},
    {Kind::enumeration, Category::enumeration, ValueStorage::bits, {4, 4}, "", ""},
    {Kind::flags, Category::flags, ValueStorage::bits, {4, 4}, "", "worldbake::Flags"},
    {Kind::structure, Category::record, ValueStorage::record, {4, 4}, "", ""},
    {Kind::object, Category::record, ValueStorage::record, {4, 4}, "", ""},
    {Kind::ref, Category::link, ValueStorage::bits, {8, 8}, "ref", "worldbake::Ref"},
    {Kind::prefab, Category::link, ValueStorage::bits, {8, 8}, "prefab", "worldbake::PrefabRef"},
    {Kind::resource,
     Category::link,
     ValueStorage::bits,
     {8, 8},
     "resource",
     "worldbake::ResourceRef"},
    {Kind::list, Category::list, ValueStorage::sequence, {8, 4}, "list", "worldbake::List"},
    {Kind::map, Category::map, ValueStorage::sequence, {8, 4}, "map", "worldbake::Map"},
    {Kind::optional,
     Category::optional,
     ValueStorage::optional,
     {4, 4},
     "optional",
     "worldbake::Optional"},
};

/// Whether row `n` of a table is the row for the enum's value `n`, so that values can index it.
template <class Row, std::size_t Count, class Enum>
constexpr bool is_in_enum_order(const Row (&rows)[Count], Enum Row::*key) {
  for (std::size_t index = 0; index < Count; ++index) {
    if (static_cast<std::size_t>(rows[index].*key) != index) {
      return false;
    }
  }
  return true;
}

static_assert(is_in_enum_order(kind_rows, &KindRow::kind));

/// Whether a number from a file is a kind that a type can have. Ask before using the table.
constexpr bool is_known(Kind kind) {
  return kind != Kind::null && static_cast<std::size_t>(kind) < std::size(kind_rows);
}

constexpr const KindRow& row_of(Kind kind) {
  return kind_rows[static_cast<std::size_t>(kind)];
}

constexpr Category category_of(Kind kind) {
  return row_of(kind).category;
}

constexpr ValueStorage storage_of(Kind kind) {
  return row_of(kind).storage;
}

constexpr Shape shape_of(Kind kind) {
  return row_of(kind).shape;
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
  return category_of(kind) == Category::signed_integer;
}

constexpr bool is_unsigned_integer(Kind kind) {
  return category_of(kind) == Category::unsigned_integer;
}

constexpr bool is_integer(Kind kind) {
  return is_signed_integer(kind) || is_unsigned_integer(kind);
}

/// The index is a ResourceKind.
inline constexpr std::string_view resource_kind_names[] = {
    "raw", "texture", "mesh", "sound", "material", "skeleton", "animation"};

constexpr std::string_view name_of(ResourceKind kind) {
  return resource_kind_names[static_cast<std::size_t>(kind)];
}

constexpr bool is_known(ResourceKind kind) {
  return static_cast<std::size_t>(kind) < std::size(resource_kind_names);
}

}  // namespace worldbake::detail
