#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "formats/file/container.hpp"
#include "formats/file/level_records.hpp"
#include "formats/file/manifest_records.hpp"
#include "formats/file/streaming_records.hpp"

namespace worldbake::detail {

/// A view of a level file's head: what the level is made of, and where each part lies.
struct Directory {
  Head head;
  std::span<const ChunkRecord> chunks;        ///< By name.
  std::span<const ChunkRecord> prefabs;       ///< By key.
  std::span<const BlobRecord> pages;          ///< Those of the chunks, then of the prefabs.
  std::span<const ResourceRecord> resources;  ///< These are sorted by id, and then by kind.
  std::span<const std::uint32_t> links;
  std::span<const LayerRecord> layers;  ///< Only the layers that stream are listed, sorted by name.
  std::span<const CellRecord> cells;
  std::span<const RegionRecord> regions;
  std::span<const OverhangRecord> overhangs;
  std::span<const Corner> corners;
  std::span<const Box> bounds;
  std::span<const PoolRecord> pools;  ///< These are sorted by block size.
  std::string_view text;

  /// Gives nothing if the directory's tables do not agree with each other.
  static std::optional<Directory> open(const Head& head);

  /// Whether the directory's tables are as long as the manifest says.
  bool agrees_with(const LevelRecord& record) const;

  std::span<const std::uint32_t> resources_of(std::uint32_t chunk) const {
    return chunks[chunk].resources.of(links);
  }

  std::span<const std::uint32_t> dependencies_of(std::uint32_t chunk) const {
    return chunks[chunk].dependencies.of(links);
  }

  /// The overhang that one of `regions` stands for, or null if it is a region that the world
  /// declares.
  const OverhangRecord* overhang_of(const RegionRecord& region) const {
    const auto index = static_cast<std::size_t>(&region - regions.data());
    return index < overhangs.size() && overhangs[index].layer != no_index ? &overhangs[index]
                                                                          : nullptr;
  }

  /// The size of the decoded pages of one of the level's chunks or prefabs.
  std::uint64_t memory_bytes(const ChunkRecord& chunk) const;

  std::string_view name_of(std::uint32_t chunk) const { return chunks[chunk].name.of(text); }

  /// These give `no_index` or null if there is none.
  std::uint32_t find_chunk(std::string_view name) const;
  std::uint32_t find_switch(std::string_view layer_name) const;
  std::uint32_t find_resource(Id id, ResourceKind kind) const;
  const ChunkRecord* find_prefab(Id id) const;
};

}  // namespace worldbake::detail
