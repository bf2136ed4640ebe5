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
  /// The resident level comes first, and then the others in order of name.
  std::span<const LevelRecord> levels;

  /// Gives nothing if the manifest's tables do not agree with each other.
  static std::optional<Manifest> open(const Head& head);

  /// Whether the layout hashes match the types that the manifest describes. Typed reads trust those
  /// hashes, so a file must not be able simply to copy them from another.
  bool has_true_layout_hashes(std::span<std::byte> scratch) const;

  std::string_view name_of(const LevelRecord& level) const { return level.name.of(schema.text); }

  /// Returns null if there is no such level.
  const LevelRecord* find_level(std::string_view name) const;
};

}  // namespace worldbake::detail
