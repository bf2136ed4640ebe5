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
  std::span<const TypeCount> type_counts;

  /// Gives nothing if the figures are missing, or do not agree with the schema.
  static std::optional<SceneFigures> open(const Head& manifest, const SchemaView& schema);
};

}  // namespace worldbake::detail
