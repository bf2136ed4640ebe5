#pragma once

#include <cstdint>
#include <map>
#include <set>

#include "baker/compile/model.hpp"
#include "baker/directory/level_tables.hpp"
#include "baker/output/chunk_files.hpp"
#include "baker/output/resource_files.hpp"

namespace worldbake::baker {

/// All that is already written when the levels are.
struct StoredParts {
  StoredChunks chunks;
  StoredResources resources;
  std::set<const Resource*, ByIdAndKind> resident_resources;
};

/// Fills `tables` for the level that it names, sizes the level's pools, and makes its file.
OutputFile write_level_file(LevelTables& tables, const StoredParts& parts, const Model& model,
                            const EncodingOptions& encoding, Compressor& compressor,
                            Diagnostics& diagnostics);

}  // namespace worldbake::baker
