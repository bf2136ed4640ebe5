#pragma once

#include <optional>
#include <span>

#include "formats/file/container.hpp"
#include "formats/saves/scene_records.hpp"
#include "worldbake/detail/schema_records.hpp"

namespace worldbake::detail {

/// What a manifest says of the object layer.
struct SceneFigures {
  SceneRecord record;
  SceneExtras extras;
  std::span<const TypeCount> type_counts;
  bool is_version_1 = false;  ///< The bake has no list of homes, and no links in its pages.

  /// Gives nothing if the figures are missing, or do not agree with the schema.
  static std::optional<SceneFigures> open(const Head& manifest, const SchemaView& schema);
};

}  // namespace worldbake::detail
