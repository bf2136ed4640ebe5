#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "baker/base/support/text_section.hpp"
#include "baker/directory/object_counts.hpp"
#include "baker/model/levels/level.hpp"
#include "formats/file/directory.hpp"

namespace worldbake::baker {

template <class Table>
std::uint32_t size_of(const Table& table) {
  return static_cast<std::uint32_t>(table.size());
}

/// The tables of one level's file, and what the baker made each record from.
struct LevelTables {
  const Level* level = nullptr;
  detail::LevelRecord record;  ///< For the manifest. It lacks its name.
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

  std::vector<const Chunk*> chunk_sources;
  std::vector<const Chunk*> prefab_sources;
  std::vector<const Resource*> resource_sources;
  std::unordered_map<const Chunk*, std::uint32_t> chunk_numbers;

  /// A view that lasts until a table changes size.
  detail::Directory directory() const {
    return {{},    chunks,  prefabs,   pages,   resources, links, layers,
            cells, regions, overhangs, corners, bounds,    pools, text.text()};
  }
};

}  // namespace worldbake::baker
