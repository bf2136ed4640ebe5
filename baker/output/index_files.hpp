#pragma once

// The files through which a game finds the content: one for each level, and the manifest.

#include <span>

#include "baker/directory/level_tables.hpp"
#include "baker/output/saves/scene_tables.hpp"
#include "baker/proof/proof.hpp"

namespace worldbake::baker {

/// Makes a level's file from its proven tables, and completes `tables.record` for the manifest.
OutputFile make_level_file(LevelTables& tables, Compressor& compressor);

/// Makes the manifest, and completes `needs`, which has its extras already, with the memory that
/// the world asks of a game.
OutputFile make_manifest(const Model& model, std::span<const LevelTables> levels,
                         const SceneTables& scene, const EncodingOptions& encoding,
                         MemoryNeeds& needs);

}  // namespace worldbake::baker
