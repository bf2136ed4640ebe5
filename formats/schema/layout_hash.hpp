#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "worldbake/detail/schema_records.hpp"

namespace worldbake::detail {

/// Works out the layout hashes of a valid schema.
///
/// A type's hash covers the names, offsets and constants of every type that its values can hold. It
/// leaves out defaults, ranges, and the layout of what a ref points at.
class LayoutHasher {
 public:
  static constexpr std::size_t scratch_per_type = 16;

  /// `scratch` is aligned to eight bytes, and is in use for as long as the hasher is. The types in
  /// `naming`, which is sorted by type, are hashed under the names that it gives them.
  LayoutHasher(const SchemaView& schema, std::span<std::byte> scratch,
               std::span<const EarlierType> naming = {});

  /// Call this once for each type, in the order of the table.
  std::uint64_t layout_hash(std::uint32_t type);

 private:
  struct Slot {
    /// The type's own hash. For an object type that is done, it is the layout hash.
    std::uint64_t hash;
    std::uint32_t reached_from;
    std::uint32_t next_to_visit;
  };

  const SchemaView& schema_;
  Slot* slots_;
};

}  // namespace worldbake::detail
