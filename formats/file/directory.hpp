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
  std::span<const ChunkRecord> chunks;        ///< These are sorted by name.
  std::span<const ChunkRecord> prefabs;       ///< These are sorted by key.
  std::span<const ChunkRecord> requests;      ///< These are sorted by key.
  std::span<const BlobRecord> pages;          ///< The chunks' pages come before the prefabs'.
  std::span<const ResourceRecord> resources;  ///< These are sorted by id, and then by kind.
  std::span<const ResourceDetails> details;
  Bytes facts;
  std::span<const PieceRecord> pieces;
  std::span<const std::uint32_t> links;
  std::span<const LayerRecord> layers;  ///< Only the layers that stream are listed, sorted by name.
  std::span<const CellRecord> cells;
  std::span<const RegionRecord> regions;
  std::span<const OverhangRecord> overhangs;
  std::span<const Corner> corners;
  std::span<const Box> bounds;
  std::span<const PoolRecord> pools;  ///< These are sorted by block size.
  std::span<const std::uint64_t> places;
  std::string_view text;

  /// Gives nothing if the directory's tables do not agree with each other.
  static std::optional<Directory> open(const Head& head);

  /// Whether the directory's tables are as long as the manifest says.
  bool agrees_with(const LevelRecord& record, const LevelExtras& extras) const;

  /// Units are numbered with the chunks first, then the prefabs, and then the requests. If every
  /// prefab loads with the level and there is no request, only the chunks count as units. This
  /// method looks at each prefab.
  std::uint32_t unit_count() const;

  const ChunkRecord& unit(std::uint32_t index) const {
    const std::size_t past_chunks = index - chunks.size();
    return index < chunks.size()          ? chunks[index]
           : past_chunks < prefabs.size() ? prefabs[past_chunks]
                                          : requests[past_chunks - prefabs.size()];
  }

  bool is_chunk(std::uint32_t index) const { return index < chunks.size(); }
  bool is_request(std::uint32_t index) const { return index >= chunks.size() + prefabs.size(); }

  /// The unit that one of `prefabs` is.
  std::uint32_t unit_of(const ChunkRecord& prefab) const {
    return static_cast<std::uint32_t>(chunks.size()) +
           static_cast<std::uint32_t>(&prefab - prefabs.data());
  }

  std::span<const std::uint32_t> resources_of(std::uint32_t index) const {
    return unit(index).resources.of(links);
  }

  std::span<const std::uint32_t> dependencies_of(std::uint32_t index) const {
    return unit(index).dependencies.of(links);
  }

  /// The resource that owns the bytes of this one. Unless it is shared, that is itself.
  std::uint32_t owner_of(std::uint32_t resource) const {
    return resources[resource].home == ResourceHome::shared ? resources[resource].link : resource;
  }

  /// These give `no_place` for a page or a resource that has no place of its own.
  std::uint64_t place_of_page(std::size_t page) const {
    return places.empty() ? no_place : places[page];
  }

  std::uint64_t place_of_resource(std::uint32_t resource) const {
    return place_of_page(pages.size() + resource);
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

  std::string_view name_of(std::uint32_t index) const { return unit(index).name.of(text); }

  /// These give `no_index` or null if there is none.
  std::uint32_t find_chunk(std::string_view name) const;
  std::uint32_t find_layer(std::string_view name) const;
  std::uint32_t find_switch(std::string_view layer_name) const;
  std::uint32_t find_resource(Id id, ResourceKind kind) const;
  std::uint32_t find_request(Id id, ResourceKind kind) const;
  const ChunkRecord* find_prefab(Id id) const;
};

}  // namespace worldbake::detail
