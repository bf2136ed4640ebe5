#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>

#include "formats/saves/scene_figures.hpp"
#include "runtime-loader/objects/slots/slot_set.hpp"
#include "runtime-loader/objects/spatial/spatial_grid.hpp"
#include "runtime-loader/objects/storage/buckets.hpp"

namespace worldbake::detail {

/// The radius of a baked object's bounding sphere, with its scale applied.
inline float bounding_radius(const Object& spawner) {
  const Vec3 scale = spawner.scale();
  const float radius =
      spawner.radius() * std::max({std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)});
  return radius > 0 ? radius : 0;
}

/// A loaded page of a chunk.
struct PageEntry {
  Extent bounds;  ///< This is inside out for a free entry, and until the page has been measured.
  const PageHeader* page = nullptr;
  PageList chunk_pages;
  std::uint32_t level = 0;  ///< The level's index in the manifest.
  std::uint32_t chunk = 0;
  std::uint32_t first_block = no_index;  ///< For a free entry, this is the next free one.
  bool is_measured = false;
};

/// Gives the loaded pages their blocks of slots, and keeps a list of runs for each type.
///
/// It is also the spatial index of the static objects. The baker sorts a page's rows by position,
/// so the box around a block is small, and a search looks only into the blocks that it touches. The
/// boxes are worked out when a search first needs them.
class PageTable {
 public:
  /// Also sets up the scene's slots, with the actors' first.
  [[nodiscard]] bool set_up(Stack& stack, SceneCore& scene, const SceneFigures& figures,
                            std::uint32_t first_generation);

  /// Returns false, with nothing changed, if the pages need more than the manifest has said.
  [[nodiscard]] bool add_chunk(PageList pages, std::uint32_t level, std::uint32_t chunk);

  /// Makes every handle into the page stale. None of its slots may have an instance or an actor.
  void remove_page(const PageHeader& page);

  /// The slot of a baked object, or `no_index` if its page is not here.
  std::uint32_t slot_of(const ObjectPlace& place) const;

  const PageEntry& entry_of(std::uint32_t slot) const {
    return entries_[scene_->block_of(slot).entry];
  }

  std::span<const PageEntry> entries() const { return entries_.first(used_entries_); }

  /// Calls `visit(const SlotBlock&, SlotMask)` for each block of some pages that is here.
  template <class Visit>
  void for_each_block(PageList pages, Visit visit) const {
    for (const PageHeader* page : pages) {
      for (auto index = page != nullptr ? find_block(*page, 0) : no_index; index != no_index;
           index = scene_->blocks[index].next) {
        visit(scene_->blocks[index],
              SlotMask::of(index * block_slots, scene_->blocks[index].count));
      }
    }
  }

  void measure_new_pages();

  /// Calls `visit(slot)` for each object that may touch `extent` where it was baked, among the
  /// pages for which `covers(level)`. It stops, and returns false, once `visit` does.
  template <class Covers, class Visit>
  bool for_each_near(const Extent& extent, Covers covers, Visit visit) const {
    for (const PageEntry& entry : entries()) {
      if (!entry.bounds.touches(extent) || !covers(entry.level)) {
        continue;
      }
      const LocalBounds box = localise(extent, entry.page->origin);
      for (auto index = entry.first_block; index != no_index; index = scene_->blocks[index].next) {
        bool goes_on = true;
        find_near(index, box).for_each([&](std::uint32_t slot) {
          goes_on = goes_on && visit(slot);
        });
        if (!goes_on) {
          return false;
        }
      }
    }
    return true;
  }

 private:
  struct FreeList {
    std::uint32_t first = no_index;
    std::size_t count = 0;
  };

  static LocalBounds localise(const Extent& extent, const Position& origin);

  std::uint32_t& bucket_of(const PageHeader& page, std::uint32_t ordinal) const {
    return buckets_.of(reinterpret_cast<std::uintptr_t>(&page) + ordinal / block_slots);
  }

  std::uint32_t find_block(const PageHeader& page, std::uint32_t ordinal) const;
  SlotMask find_near(std::uint32_t index, const LocalBounds& box) const;
  void add_page(const PageEntry& entry);
  std::uint32_t add_block(std::uint32_t entry, std::uint32_t ordinal);
  std::uint32_t add_run(std::uint32_t first_slot, const ObjectPlace& place, std::uint32_t count,
                        std::uint32_t after);
  void remove_block(std::uint32_t index);
  void measure(SlotBlock& block) const;

  SceneCore* scene_ = nullptr;
  std::span<PageEntry> entries_;
  std::size_t used_entries_ = 0;  ///< No entry after these has ever been used.
  Buckets buckets_;
  FreeList free_entries_;
  FreeList free_blocks_;
  FreeList free_runs_;
  bool has_new_pages_ = false;
};

}  // namespace worldbake::detail
