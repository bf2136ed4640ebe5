#pragma once

#include <span>

#include "baker/budget/budget_check.hpp"
#include "baker/model/model.hpp"
#include "baker/output/level_file.hpp"
#include "baker/saves/scene_tables.hpp"

namespace worldbake::baker {

/// Also says what the world that it describes `needs`.
OutputFile write_manifest(const Model& model, std::span<const LevelTables> levels,
                          const SceneTables& scene, const Encoding& encoding, Needs& needs);

}  // namespace worldbake::baker
