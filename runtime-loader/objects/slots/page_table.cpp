#include "runtime-loader/objects/slots/page_table.hpp"

#include <limits>
#include <utility>

#include "formats/saves/scene_plan.hpp"
#include "runtime-loader/reading/family_links.hpp"

namespace worldbake::detail {
namespace {

static_assert(block_slots == plan::slots_per_block);

/// Calls `visit(place, ordinal, count)` for each stretch of a page that has one group and one
/// block.
template <class Visit>
void for_each_stretch(const PageHeader& page, Visit visit) {
  std::uint32_t ordinal = 0;
  for (const GroupRecord& group : page.groups()) {
    for (std::uint32_t row = 0; row < group.count;) {
      const std::uint32_t count = std::min(group.count - row, block_slots - ordinal % block_slots);
      visit(ObjectPlace{nullptr, &page, &group, row}, ordinal, count);
      row += count;
      ordinal += count;
    }
  }
}

/// Links some elements into a free list, in order, through the member `next`.
template <class T, class List>
void link_free(std::span<T> elements, std::size_t first, std::uint32_t T::*next, List& list) {
  for (std::size_t index = elements.size(); index-- > first; ++list.count) {
    elements[index].*next = std::exchange(list.first, static_cast<std::uint32_t>(index));
  }
}

/// A float at or beyond `value`, on the side that `side` gives, with room for what a sum rounds
/// off.
float outward(double value, double side) {
  constexpr double largest = std::numeric_limits<float>::max();
  return static_cast<float>(std::clamp(value + side * 1e-6 * std::abs(value), -largest, largest));
}

/// The rows of a run that lie within a box, as bits. It has no branch, since few rows pass.
std::uint64_t rows_within(std::span<const Vec3> positions, const Vec3& low, const Vec3& high) {
  std::uint64_t bits = 0;
  for (std::size_t row = 0; row < positions.size(); ++row) {
    const float z = positions[row].z;
    bits |= static_cast<std::uint64_t>(static_cast<int>(z >= low.z) & static_cast<int>(z <= high.z))
            << row;
  }
  SlotMask{0, bits}.for_each([&](std::uint32_t row) {
    const Vec3& at = positions[row];
    const bool is_inside = at.x >= low.x && at.x <= high.x && at.y >= low.y && at.y <= high.y;
    bits ^= std::uint64_t{is_inside ? 0U : 1U} << row;
  });
  return bits;
}

}  // namespace

bool PageTable::set_up(Stack& stack, SceneCore& scene, const SceneFigures& figures,
                       std::uint32_t first_generation) {
  scene_ = &scene;
  const SceneExtras& extras = figures.extras;
  const std::uint64_t blocks = plan::block_count(figures.record, extras);
  if (!stack.allocate_array<8>(blocks * block_slots, scene.slot_table) ||
      !stack.allocate_array<8>(blocks * block_slots, scene.words) ||
      !stack.allocate_array<2>(blocks * block_slots, scene.flags) ||
      !stack.allocate_array<plan::slot_block_bytes>(blocks, scene.blocks) ||
      !stack.allocate_array<plan::run_bytes>(extras.run_count, scene.runs) ||
      !stack.allocate_array<plan::page_entry_bytes>(extras.page_count, entries_) ||
      !stack.allocate_array<4>(figures.record.object_type_count, scene.first_runs) ||
      !buckets_.set_up(stack, extras.block_count)) {
    return false;
  }
  std::ranges::fill(scene.first_runs, no_index);
  for (SlotBlock& block : scene.blocks) {
    block.generation = first_generation;
  }
  link_free(scene.blocks, scene.blocks.size() - extras.block_count, &SlotBlock::next, free_blocks_);
  link_free(scene.runs, 0, &Run::next, free_runs_);
  link_free(entries_, 0, &PageEntry::first_block, free_entries_);
  return true;
}

bool PageTable::add_chunk(PageList pages, std::uint32_t level, std::uint32_t chunk) {
  std::size_t blocks = 0;
  std::size_t runs = 0;
  for (const PageHeader* page : pages) {
    blocks += (page->object_count + block_slots - 1) / block_slots;
    for_each_stretch(*page, [&](const ObjectPlace&, std::uint32_t, std::uint32_t) { ++runs; });
  }
  if (pages.size() > free_entries_.count || blocks > free_blocks_.count ||
      runs > free_runs_.count) {
    return false;
  }
  // A type's newest runs come first in its list, so this leaves the pages in order.
  for (auto page = pages.rbegin(); page != pages.rend(); ++page) {
    if ((*page)->object_count != 0) {
      add_page({{}, *page, pages, level, chunk});
    }
  }
  return true;
}

void PageTable::add_page(const PageEntry& entry) {
  const std::uint32_t index = free_entries_.first;
  free_entries_ = {entries_[index].first_block, free_entries_.count - 1};
  used_entries_ = std::max<std::size_t>(used_entries_, index + 1);
  entries_[index] = entry;
  has_new_pages_ = true;

  std::uint32_t* link = &entries_[index].first_block;
  std::uint32_t block = no_index;
  std::uint32_t run = no_index;
  for_each_stretch(*entry.page, [&](const ObjectPlace& place, std::uint32_t ordinal,
                                    std::uint32_t count) {
    const std::uint32_t offset = ordinal % block_slots;
    if (offset == 0) {
      block = *link = add_block(index, ordinal);
      link = &scene_->blocks[block].next;
      scene_->blocks[block].first_group =
          static_cast<std::uint16_t>(place.group - entry.page->groups().data());
      scene_->blocks[block].first_row = static_cast<std::uint16_t>(place.index);
    } else {
      scene_->blocks[block].group_starts |= std::uint64_t{1} << offset;
    }
    run = add_run(block * block_slots + offset, place, count, place.index != 0 ? run : no_index);
  });
}

std::uint32_t PageTable::add_block(std::uint32_t entry, std::uint32_t ordinal) {
  const std::uint32_t index = free_blocks_.first;
  SlotBlock& block = scene_->blocks[index];
  free_blocks_ = {std::exchange(block.next, no_index), free_blocks_.count - 1};
  block.page = entries_[entry].page;
  block.entry = entry;
  block.first_ordinal = static_cast<std::uint16_t>(ordinal);
  block.next_in_bucket = std::exchange(bucket_of(*block.page, ordinal), index);
  return index;
}

std::uint32_t PageTable::add_run(std::uint32_t first_slot, const ObjectPlace& place,
                                 std::uint32_t count, std::uint32_t after) {
  const std::span<Run> runs = scene_->runs;
  const std::uint32_t index = free_runs_.first;
  free_runs_ = {runs[index].next, free_runs_.count - 1};
  SlotBlock& block = scene_->block_of(first_slot);
  block.count = static_cast<std::uint8_t>(block.count + count);
  const GroupRecord& group = *place.group;
  std::uint32_t& link = after != no_index ? runs[after].next : scene_->first_runs[group.type_index];
  runs[index] = {&group,
                 place.fields(),
                 first_slot,
                 link,
                 after,
                 std::exchange(block.first_run, index),
                 static_cast<std::uint16_t>(place.index),
                 static_cast<std::uint8_t>(count)};
  if (link != no_index) {
    runs[link].previous = index;
  }
  return link = index;
}

void PageTable::remove_page(const PageHeader& page) {
  const std::uint32_t first = find_block(page, 0);
  if (first == no_index) {
    return;
  }
  const std::uint32_t entry = scene_->blocks[first].entry;
  // The blocks stay in order in the free list, so that the next page gets them in order.
  std::uint32_t last = first;
  for (std::uint32_t index = first; index != no_index; index = scene_->blocks[index].next) {
    remove_block(last = index);
  }
  scene_->blocks[last].next = std::exchange(free_blocks_.first, first);
  entries_[entry] = {};
  entries_[entry].first_block = free_entries_.first;
  free_entries_ = {entry, free_entries_.count + 1};
  ++scene_->epoch;
}

void PageTable::remove_block(std::uint32_t index) {
  SlotBlock& block = scene_->blocks[index];
  const std::span<Run> runs = scene_->runs;
  for (std::uint32_t each = block.first_run; each != no_index; each = runs[each].next_in_block) {
    Run& run = runs[each];
    (run.previous != no_index ? runs[run.previous].next
                              : scene_->first_runs[run.group->type_index]) = run.next;
    if (run.next != no_index) {
      runs[run.next].previous = run.previous;
    }
    run.next = free_runs_.first;
    free_runs_ = {each, free_runs_.count + 1};
  }
  std::uint32_t* link = &bucket_of(*block.page, block.first_ordinal);
  while (*link != index) {
    link = &scene_->blocks[*link].next_in_bucket;
  }
  *link = block.next_in_bucket;

  std::uint32_t longest_life = 0;
  for (std::uint32_t slot = index * block_slots;
       block.is_written && slot < index * block_slots + block.count; ++slot) {
    longest_life = std::max(longest_life, std::exchange(scene_->slot_table[slot], {}).life);
    scene_->flags[slot] = 0;
    scene_->words[slot] = 0;
  }
  SlotBlock fresh;
  fresh.generation = block.generation + longest_life + 1;
  fresh.next = block.next;
  block = fresh;
  ++free_blocks_.count;
}

std::uint32_t PageTable::find_block(const PageHeader& page, std::uint32_t ordinal) const {
  std::uint32_t index = bucket_of(page, ordinal);
  while (index != no_index && (scene_->blocks[index].page != &page ||
                               ordinal - scene_->blocks[index].first_ordinal >= block_slots)) {
    index = scene_->blocks[index].next_in_bucket;
  }
  return index;
}

std::uint32_t PageTable::slot_of(const ObjectPlace& place) const {
  const std::uint32_t ordinal = ordinal_of(place);
  const std::uint32_t block = find_block(*place.page, ordinal);
  return block != no_index ? block * block_slots + ordinal % block_slots : no_index;
}

void PageTable::measure(SlotBlock& block) const {
  constexpr float endless = std::numeric_limits<float>::infinity();
  auto [low, high, radius] =
      LocalBounds{{endless, endless, endless}, {-endless, -endless, -endless}};
  for (auto each = block.first_run; each != no_index; each = scene_->runs[each].next_in_block) {
    const Run& run = scene_->runs[each];
    const std::uint32_t offset = run.group->offset_of(Column::position);
    for (std::uint32_t row = run.first_row; row < std::uint32_t{run.first_row} + run.count; ++row) {
      const Vec3 at = offset != 0 ? block.page->at<Vec3>(offset)[row] : Vec3();
      low = {std::min(low.x, at.x), std::min(low.y, at.y), std::min(low.z, at.z)};
      high = {std::max(high.x, at.x), std::max(high.y, at.y), std::max(high.z, at.z)};
      if (run.group->offset_of(Column::radius) != 0) {
        radius = std::max(radius, bounding_radius(Object({nullptr, block.page, run.group, row})));
      }
    }
  }
  block.bounds = {low, high, radius};
}

void PageTable::measure_new_pages() {
  if (!std::exchange(has_new_pages_, false)) {
    return;
  }
  for (PageEntry& entry : entries_.first(used_entries_)) {
    if (entry.page == nullptr || std::exchange(entry.is_measured, true)) {
      continue;
    }
    const Position& origin = entry.page->origin;
    for (auto index = entry.first_block; index != no_index; index = scene_->blocks[index].next) {
      measure(scene_->blocks[index]);
      const LocalBounds& own = scene_->blocks[index].bounds;
      const double reach = own.radius;
      entry.bounds.add({{beyond(origin.x + own.low.x, -reach), beyond(origin.y + own.low.y, -reach),
                         beyond(origin.z + own.low.z, -reach)},
                        {beyond(origin.x + own.high.x, reach), beyond(origin.y + own.high.y, reach),
                         beyond(origin.z + own.high.z, reach)}});
    }
  }
}

LocalBounds PageTable::localise(const Extent& extent, const Position& origin) {
  const auto corner = [&](const Coordinates& at, double side) {
    const auto along = [&](double edge, double start) {
      return outward(beyond(edge, std::copysign(0.0, side)) - start, side);
    };
    return Vec3{along(at[0], origin.x), along(at[1], origin.y), along(at[2], origin.z)};
  };
  return {corner(extent.low, -1), corner(extent.high, 1)};
}

SlotMask PageTable::find_near(std::uint32_t index, const LocalBounds& box) const {
  const SlotBlock& block = scene_->blocks[index];
  const LocalBounds& own = block.bounds;
  const float reach = own.radius * 1.000001F;
  const Vec3 low{box.low.x - reach, box.low.y - reach, box.low.z - reach};
  const Vec3 high{box.high.x + reach, box.high.y + reach, box.high.z + reach};
  SlotMask near{index, 0};
  if (own.low.x > high.x || own.high.x < low.x || own.low.z > high.z || own.high.z < low.z ||
      own.low.y > high.y || own.high.y < low.y) {
    return near;
  }
  for (auto each = block.first_run; each != no_index; each = scene_->runs[each].next_in_block) {
    const Run& run = scene_->runs[each];
    const std::uint32_t offset = run.group->offset_of(Column::position);
    near.bits |=
        offset == 0
            ? SlotMask::of(run.first, run.count).bits
            : rows_within({block.page->at<Vec3>(offset) + run.first_row, run.count}, low, high)
                  << (run.first % block_slots);
  }
  return near;
}

}  // namespace worldbake::detail
