#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "baker/base/support/text_section.hpp"
#include "baker/compile/model.hpp"
#include "baker/encoding/chunk_encoder.hpp"
#include "baker/model/levels/level.hpp"
#include "formats/file/directory.hpp"

namespace worldbake::baker {

template <class Table>
std::uint32_t size_of(const Table& table) {
  return static_cast<std::uint32_t>(table.size());
}

using StoredChunks = std::map<const Chunk*, StoredChunk>;
using StoredResources = std::map<const Resource*, detail::ResourceRecord, ByIdAndKind>;

/// Where the chunks and resources went, which is what a level's directory points at.
struct StoredParts {
  StoredChunks chunks;
  StoredResources resources;
  ResourceSet resident_resources;
};

/// The most objects that can be loaded at once, both in all and for each exact type. The two bounds
/// need not be reached at the same place.
struct ObjectCounts {
  std::uint64_t total = 0;
  std::map<std::size_t, std::uint64_t> by_type;  ///< The keys are `Type::number`.
};

/// The tables of one level's file, and what the baker made each record from.
struct LevelTables {
  const Level* level = nullptr;
  detail::LevelRecord record;  ///< The level's record for the manifest. Its name is not yet set.
  std::uint32_t scratch_size = 0;

  std::vector<detail::ChunkRecord> chunks;
  std::vector<detail::ChunkRecord> prefabs;
  std::vector<detail::BlobRecord> pages;
  std::vector<detail::ResourceRecord> resources;
  std::vector<std::uint32_t> links;
  std::vector<detail::LayerRecord> layers;
  std::vector<detail::CellRecord> cells;
  std::vector<detail::RegionRecord> regions;
  std::vector<detail::OverhangRecord> overhangs;
  std::vector<detail::Corner> corners;
  std::vector<detail::Box> bounds;
  std::vector<detail::PoolRecord> pools;
  std::optional<detail::Point> worst_place;
  TextSection text;
  ObjectCounts object_counts;

  std::vector<Blob> prefab_pages;
  /// The text behind the hashes in the prefabs' pages.
  std::vector<std::string_view> prefab_names;

  std::vector<const Chunk*> chunk_sources;
  std::vector<const Chunk*> prefab_sources;
  std::vector<const Resource*> resource_sources;
  std::unordered_map<const Chunk*, std::uint32_t> chunk_numbers;

  /// A view of the tables, which is valid until a table changes size.
  detail::Directory directory() const {
    return {{},    chunks,  prefabs,   pages,   resources, links, layers,
            cells, regions, overhangs, corners, bounds,    pools, text.text()};
  }
};

/// Makes a level's tables, except for those that the memory proof fills in.
LevelTables list_level(const Level& level, const StoredParts& parts, const Model& model,
                       const EncodingOptions& encoding, Compressor& compressor,
                       Diagnostics& diagnostics);

/// Given a level's chunks, prefabs and links, adds its layers, cells and regions, and each chunk's
/// rank and bounds.
void add_streaming_tables(LevelTables& tables, Up up);

}  // namespace worldbake::baker
