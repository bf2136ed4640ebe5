#pragma once

#include <span>

#include "baker/compile/model.hpp"
#include "baker/output/level_file.hpp"
#include "baker/output/saves/scene_tables.hpp"
#include "baker/proof/budget_check.hpp"

namespace worldbake::baker {

/// Also says what the world that it describes `needs`.
OutputFile write_manifest(const Model& model, std::span<const LevelTables> levels,
                          const SceneTables& scene, const EncodingOptions& encoding,
                          MemoryNeeds& needs);

}  // namespace worldbake::baker
