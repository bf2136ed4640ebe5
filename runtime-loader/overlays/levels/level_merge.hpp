#pragma once

// Merges the directories that several parts have for one level. Chunks of one name become one
// chunk, with the pages of each part in turn.
//
// Each part has proven its own pools and places, for the reasons to load a chunk that it knew of:
// its own cells, regions and hard refs. Those proofs still hold for all that is needed for no other
// reason, so the parts' memories simply lie side by side. The rest is *unforeseen*, as a chunk of
// the base is when an overlay has a hard ref into it. Each unforeseen page and resource gets a
// place of its own, and is counted as if it were always loaded.

#include <cstdint>
#include <span>

#include "runtime-loader/overlays/merging/merge.hpp"

namespace worldbake::detail {

/// One part's share of the level.
struct LevelShare {
  std::uint32_t part = 0;
  std::uint32_t number = 0;  ///< The level's index in the part's manifest.
  PartLevel level;
  LevelRecord record;
  LevelExtras extras;
  bool has_fewer_sources = false;  ///< It was proven for fewer sources than the world has now.

  // Each table in this group gives the merged index of one of its records, or `no_index`.
  std::span<std::uint32_t> units{};
  std::span<std::uint32_t> layers{};
  std::span<std::uint32_t> resources{};

  std::uint32_t first_pool = 0;
  std::uint64_t first_place = 0;

  const Directory& directory() const { return level.directory; }
};

/// One share's record of a merged unit.
struct UnitShare {
  std::uint32_t share = 0;
  std::uint32_t unit = 0;
};

struct MergedUnit {
  /// These are values of `wanted_by`, besides the index of a share.
  static constexpr std::uint32_t no_one = no_index;
  static constexpr std::uint32_t several = no_index - 1;

  ChunkRecord record;
  Range shares;
  Range dependencies{};  ///< Of `LevelMerge::dependencies`.
  Range resources{};     ///< Of `LevelMerge::resource_lists`.
  /// Whose regions and hard refs can make the unit needed, when its own cell is not.
  std::uint32_t wanted_by = no_one;

  /// Returns whether that is news.
  bool add_wanter(std::uint32_t share) {
    const std::uint32_t joined = wanted_by == no_one || wanted_by == share ? share : several;
    return share != no_one && std::exchange(wanted_by, joined) != joined;
  }
};

/// Where a page or a resource would go by the proof of one share.
struct ProvenSlot {
  std::uint32_t share = no_index;  ///< This is `no_index` if no proof holds for it.
  std::uint32_t size = 0;          ///< The size that it was proven with.
  std::uint64_t place = no_place;
};

/// The tables of a level while it is being merged. All are in passing memory.
struct LevelMerge {
  Merge& merge;
  MergedLevel& result;
  std::uint32_t number = no_index;  ///< This is `no_index` for the level of travellers.
  std::span<LevelShare> shares;
  MergeMemory& memory = merge.memory;

  Table<UnitShare> unit_shares{memory};
  Table<MergedUnit> units{memory};
  std::uint32_t chunk_count = 0;
  std::uint32_t prefab_count = 0;
  Table<std::uint32_t> dependencies{memory};
  Table<char> text{memory};

  Table<LayerRecord> layers{memory};
  Table<CellRecord> cells{memory};
  Table<RegionRecord> regions{memory};  ///< Their `chunks` are ranges of `region_chunks`.
  Table<std::uint32_t> region_chunks{memory};
  Table<OverhangRecord> overhangs{memory};
  Table<Corner> corners{memory};
  Table<Box> bounds{memory};

  Table<BlobRecord> pages{memory};
  Table<MergedPage> prefab_pages{memory};
  std::uint64_t unforeseen_ids = 0;

  Table<ResourceRecord> resources{memory};
  Table<ResourceDetails> details{memory};
  Table<std::byte> facts{memory};
  Table<PieceRecord> pieces{memory};
  Table<std::uint32_t> resource_lists{memory};

  Table<ProvenSlot> slots{memory};  ///< One for each page, and then for each resource.
  Table<PoolRecord> pools{memory};
  std::span<std::uint64_t> places{};

  bool is_for_travellers() const { return number == no_index; }

  std::span<const UnitShare> shares_of(const MergedUnit& unit) const {
    return unit.shares.of(unit_shares.items());
  }

  const ChunkRecord& record_of(UnitShare each) const {
    return shares[each.share].directory().unit(each.unit);
  }

  /// Whether a share's part of a unit can be loaded at times that its proof does not allow for.
  bool is_unforeseen(const MergedUnit& unit, UnitShare each) const {
    const ChunkRecord& own = record_of(each);
    const bool is_wanted_by_others =
        unit.wanted_by != MergedUnit::no_one && unit.wanted_by != each.share;
    return own.loads_with_level == 0 &&
           (unit.record.loads_with_level != 0 ||
            (own.is_on_demand == 0 &&
             (is_wanted_by_others || shares[each.share].has_fewer_sources)));
  }

  bool refuse(std::uint32_t share, std::string_view what, std::string_view name,
              std::string_view fault) const {
    return merge.refuse(shares[share].part,
                        {"the ", what, " '", name, "' of the level '", result.name, "' ", fault});
  }
};

// These are the steps, in order.

/// Numbers the chunks, the prefabs and the requests.
bool merge_units(LevelMerge& level);

/// Merges the layers, the cells and the regions.
bool merge_zones(LevelMerge& level);

/// Gives each unit its dependencies and its rank, and finds all that loads with the level.
bool merge_dependencies(LevelMerge& level);

/// Gives each unit its pages, with the overlays' changes made to them.
bool merge_pages(LevelMerge& level);

bool merge_resources(LevelMerge& level);

/// Fills `merge.lenders` from the resident level, which has to be merged before any other.
bool list_lenders(Merge& merge, const Directory& resident);

/// Gives each streamed page and resource a pool or a place, and completes the level's figures.
bool lay_out_merged_memory(LevelMerge& level);

}  // namespace worldbake::detail
