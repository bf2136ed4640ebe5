#pragma once

// The files through which a game finds the content: one for each level, and the manifest.

#include <span>

#include "baker/directory/level_tables.hpp"
#include "baker/encoding/shared_tables.hpp"
#include "baker/output/saves/scene_tables.hpp"
#include "baker/proof/proof.hpp"

namespace worldbake::baker {

/// Makes a level's file from its proven tables, and completes `tables.record` for the manifest.
OutputFile make_level_file(LevelTables& tables, Compressor& compressor);

/// The head of such a file, never cut, for a level that is to lie inside another file.
std::string make_level_head(LevelTables& tables, Compressor& compressor);

/// Makes the manifest, and completes `needs`, which has its extras already, with the memory that
/// the world asks of a game.
OutputFile make_manifest(const Model& model, SchemaTables schema,
                         std::span<const LevelTables> levels, const SharedTables& shared,
                         const SceneTables& scene, const EncodingOptions& encoding,
                         Compressor& compressor, MemoryNeeds& needs);

}  // namespace worldbake::baker
