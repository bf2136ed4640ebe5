#pragma once

#include <optional>
#include <span>
#include <vector>

#include "baker/compile/model.hpp"
#include "baker/directory/level_tables.hpp"
#include "baker/encoding/file_writer.hpp"
#include "formats/saves/scene_records.hpp"

namespace worldbake::baker {

/// All that a bake holds for the object layer.
struct SceneTables {
  detail::SceneRecord record;  ///< These two go in the manifest.
  std::vector<detail::TypeCount> type_counts;
  std::optional<OutputFile> file;
};

SceneTables make_scene_tables(const Model& model, std::span<const LevelTables> levels,
                              Diagnostics& diagnostics);

}  // namespace worldbake::baker
