#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "baker/base/support/size_of.hpp"
#include "baker/base/support/text_section.hpp"
#include "baker/compile/model.hpp"
#include "baker/encoding/chunk_encoder.hpp"
#include "baker/model/levels/level.hpp"
#include "baker/resources/resource_cooker.hpp"
#include "formats/file/directory.hpp"

namespace worldbake::baker {

struct StoredResource {
  detail::ResourceRecord record;  ///< The record is as the resource's own file has it.
  CookedDetails details;
};

using StoredChunks = std::map<const Chunk*, StoredChunk>;
using StoredResources = std::map<const Resource*, StoredResource, ByIdAndKind>;

/// Equal bytes are stored once, so resources have the same bytes if they have the same file and
/// offset. The rest tells an empty resource from the one that follows it.
using BytesKey = std::tuple<std::uint64_t, std::uint64_t, std::uint32_t, ResourceKind, Delivery>;

/// Where the chunks and resources went, which is what a level's directory points at.
struct StoredParts {
  StoredChunks chunks;
  StoredResources resources;

  /// The resources that load with the resident level, by their bytes. The other levels borrow them.
  std::map<BytesKey, const Resource*> lenders;
};

/// The most objects that can be loaded at once, both in all and for each exact type. The two bounds
/// need not be reached at the same place.
struct ObjectCounts {
  std::uint64_t total = 0;
  std::uint64_t pages = 0;
  std::uint64_t groups = 0;                      ///< The groups in the pages, of one type each.
  std::map<std::size_t, std::uint64_t> by_type;  ///< The keys are `Type::number`.
};

/// The tables of one level's file, and what the baker made each record from.
struct LevelTables {
  const Level* level = nullptr;
  detail::LevelRecord record;  ///< The level's record for the manifest. Its name is not yet set.
  detail::LevelExtras extras;
  std::uint32_t scratch_size = 0;
  std::uint64_t departure_bytes = 0;  ///< The room for the names of all that can be loaded at once.

  std::vector<detail::ChunkRecord> chunks;
  std::vector<detail::ChunkRecord> prefabs;
  std::vector<detail::ChunkRecord> requests;
  std::vector<detail::BlobRecord> pages;
  std::vector<detail::ResourceRecord> resources;
  std::vector<detail::ResourceDetails> details;
  std::string facts;
  std::vector<detail::PieceRecord> pieces;
  std::vector<detail::NeedRecord> needs;
  std::vector<std::uint32_t> links;
  std::vector<detail::LayerRecord> layers;
  std::vector<detail::CellRecord> cells;
  std::vector<detail::RegionRecord> regions;
  std::vector<detail::OverhangRecord> overhangs;
  std::vector<detail::Corner> corners;
  std::vector<detail::Box> bounds;
  std::vector<detail::PoolRecord> pools;
  std::vector<std::uint64_t> places;
  std::optional<detail::Point> worst_place;
  std::optional<detail::Point> worst_gpu_place;
  TextSection text;
  ObjectCounts object_counts;

  std::vector<Blob> prefab_pages;
  /// The text behind the hashes in the prefabs' pages, and in an overlay's changes.
  std::vector<std::string_view> names;

  std::vector<const Chunk*> chunk_sources;
  std::vector<const Chunk*> prefab_sources;
  std::vector<const Resource*> request_sources;
  std::vector<const Resource*> resource_sources;
  std::unordered_map<const Chunk*, std::uint32_t> unit_numbers;

  /// A unit's name, with the place where it is declared.
  Mention source_of(std::uint32_t unit) const;

  /// Gives the table of places an entry for each page and resource, unless it has those already.
  void make_room_for_places();

  /// A view of the tables, which is valid until a table changes size.
  detail::Directory directory() const {
    return {
        {},     chunks, prefabs,    requests, pages,   resources, details, detail::bytes_of(facts),
        pieces, links,  layers,     cells,    regions, overhangs, corners, bounds,
        pools,  places, text.text()};
  }
};

/// Makes a level's tables, except for those that the memory proof fills in.
LevelTables list_level(const Level& level, const StoredParts& parts, const Model& model,
                       const EncodingOptions& encoding, Compressor& compressor,
                       Diagnostics& diagnostics);

/// Fills `parts.lenders`, once `parts` has its resources.
void find_lenders(const Level& resident, StoredParts& parts);

/// Adds a level's resources, and says where the bytes of each are kept.
void add_resource_tables(LevelTables& tables, const StoredParts& parts);

/// Given a level's chunks, prefabs and links, adds its layers, cells and regions, and each chunk's
/// rank and bounds.
void add_streaming_tables(LevelTables& tables, Up up);

}  // namespace worldbake::baker
