#pragma once

#include <cstdint>

#include "worldbake/detail/schema_records.hpp"

namespace worldbake::detail {

struct RuleRecord;

/// Where one value lies in a *part*: the block that holds the saved fields of one object, or of one
/// of its components. A part has a fixed place for the largest value that each field can have.
///
/// Structs that stand in place are opened up, and what is left are the *leaves*. A leaf is the unit
/// that differs from the bake or does not.
struct Spot {
  enum class Depth : std::uint8_t {
    none,   ///< There is no such spot.
    path,   ///< The part itself, or a struct in it that is only partly saved.
    saved,  ///< The spot is a saved field, or stands in place in one.
    inner,  ///< The spot is inside a leaf's list or optional.
  };

  const TypeRecord* type = nullptr;
  const RuleRecord* rule = nullptr;  ///< The rule of the innermost field.
  std::uint32_t source = 0;          ///< Its offset in the baked struct, unless it is inner.
  std::uint32_t offset = 0;          ///< Its offset in the part.
  std::uint32_t tail = 0;            ///< That of the room for what it points at.
  std::uint32_t leaf = 0;            ///< The number of its first leaf, or of the one that it is in.
  Depth depth = Depth::none;

  explicit operator bool() const { return depth != Depth::none; }
  bool is_stored() const { return depth >= Depth::saved; }
  bool is_leaf() const { return depth == Depth::saved && type->kind != Kind::structure; }
};

}  // namespace worldbake::detail
