#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "formats/file/container.hpp"
#include "formats/file/manifest_records.hpp"
#include "worldbake/detail/schema_records.hpp"

namespace worldbake::detail {

/// A view of the manifest's head.
struct Manifest {
  WorldRecord world;
  SchemaView schema;
  std::span<const LevelRecord> levels;  ///< The resident level, then the others by name.

  /// Nothing if its tables do not agree with each other.
  static std::optional<Manifest> open(const Head& head);

  /// Whether the layout hashes are those of the types as described. Typed reads trust them, so a
  /// file must not be able simply to copy another's.
  bool has_true_layout_hashes(std::span<std::byte> scratch) const;

  std::string_view name_of(const LevelRecord& level) const { return level.name.of(schema.text); }

  /// Null if there is none.
  const LevelRecord* find_level(std::string_view name) const;
};

}  // namespace worldbake::detail
