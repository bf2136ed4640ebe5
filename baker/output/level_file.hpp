#pragma once

#include <cstdint>
#include <map>
#include <set>

#include "baker/output/chunk_file.hpp"
#include "baker/output/resource_packs.hpp"
#include "formats/file/manifest_records.hpp"

namespace worldbake::baker {

/// All that is already written when the levels are.
struct BakedParts {
  std::map<const Chunk*, BakedChunk> chunks;
  BakedResources resources;
  std::set<const Resource*, ByIdAndKind> resident_resources;
};

/// What the manifest has to know of a level.
struct BakedLevel {
  std::string_view name;
  detail::LevelRecord record;  ///< It lacks its name.
  std::uint32_t scratch_size = 0;
};

OutputFile write_level_file(const Level& level, const BakedParts& parts, const Encoding& encoding,
                            Compressor& compressor, BakedLevel& baked, Diagnostics& diagnostics);

}  // namespace worldbake::baker
