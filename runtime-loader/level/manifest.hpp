#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "formats/file/container.hpp"
#include "formats/file/manifest_records.hpp"
#include "formats/file/memory_plan.hpp"
#include "worldbake/detail/schema_records.hpp"
#include "worldbake/detail/type_match.hpp"

namespace worldbake::detail {

/// A view of the manifest's head.
struct Manifest {
  WorldRecord world;
  SchemaView schema;
  /// The resident level comes first, and then the others in order of name.
  std::span<const LevelRecord> levels;
  WorldExtras extras{};
  std::span<const LevelExtras> level_extras{};  ///< Format version 1 has none.

  /// Gives nothing if the manifest's tables do not agree with each other.
  static std::optional<Manifest> open(const Head& head);

  /// Whether the layout hashes match the types that the manifest describes. A header with no
  /// digests has only those hashes to go by, so a file must not be able simply to copy them from
  /// another.
  bool has_true_layout_hashes(std::span<std::byte> scratch) const;

  /// Fills `digests`, which has an element for each type and must live as long as `schema` is in
  /// use. Until then, no struct that has a digest can read its type, and pages take longer to
  /// check.
  void study_schema(std::span<LayoutDigest> digests, std::span<std::byte> scratch);

  /// Fails with `layout_mismatch`, naming the first of a game's structs that cannot read its type.
  Status check_types(std::span<const Expectation> types) const;

  std::string_view name_of(const LevelRecord& level) const { return level.name.of(schema.text); }

  std::uint32_t index_of(const LevelRecord& level) const {
    return static_cast<std::uint32_t>(&level - levels.data());
  }

  /// The extras of one of `levels`.
  LevelExtras extras_of(const LevelRecord& level) const {
    const std::uint32_t index = index_of(level);
    return index < level_extras.size() ? level_extras[index] : LevelExtras();
  }

  std::uint64_t bytes_of(const LevelRecord& level) const {
    return plan::level_bytes(level, extras_of(level));
  }

  /// The memory that the levels which can be loaded together need, at most.
  std::uint64_t bytes_of_levels() const {
    plan::Total total;
    for (const LevelRecord& level : levels) {
      total.add(level.role, bytes_of(level));
    }
    return total.sum();
  }

  /// Returns null if there is no such level.
  const LevelRecord* find_level(std::string_view name) const;
};

}  // namespace worldbake::detail
