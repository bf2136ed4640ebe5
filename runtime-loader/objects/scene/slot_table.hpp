#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "formats/saves/save_file.hpp"
#include "runtime-loader/objects/storage/buckets.hpp"
#include "worldbake/detail/scene_core.hpp"
#include "worldbake/usage.hpp"

namespace worldbake::detail {

/// What only a spawned object has.
struct Spawn {
  Origin origin;
  std::uint32_t owner_count = 0;
};

/// Hands out slots, finds them by id, and keeps their runs and families linked. The first slots are
/// reserved for spawned objects, so that spawned and baked objects cannot crowd each other out.
class SlotTable {
 public:
  [[nodiscard]] bool set_up(Stack& stack, SceneCore& scene, const SceneRecord& record,
                            std::uint32_t first_generation);

  bool is_spawned(std::uint32_t index) const { return index < spawns_.size(); }
  std::span<Spawn> spawns() const { return spawns_; }
  std::size_t free_count(bool spawned) const { return free_[spawned ? 1 : 0].count; }

  std::size_t retired_count() const { return retired_count_; }

  Usage spawned_usage() const {
    return {spawns_.size(), spawns_.size() - free_count(true), spawns_.size() - fewest_free_};
  }

  /// Takes a free slot, and there must be one. The slot has this id and no links, and is absent.
  std::uint32_t take(bool spawned, Id id) {
    FreeList& list = free_[spawned ? 1 : 0];
    const std::uint32_t index = list.first;
    Slot& slot = slots_[index];
    list = {std::exchange(slot.next, no_index), list.count - 1};
    fewest_free_ = std::min(fewest_free_, free_[1].count);
    slot.id = id;
    slot.next_in_bucket = std::exchange(bucket_of(id), index);
    return index;
  }

  /// The slot must be absent, and nothing but its bucket may link to it.
  void release(std::uint32_t index) {
    Slot& slot = slots_[index];
    std::uint32_t* link = &bucket_of(slot.id);
    while (*link != index) {
      link = &slots_[*link].next_in_bucket;
    }
    *link = slot.next_in_bucket;
    slot.parent = slot.first_child = slot.next_sibling = no_index;
    slot.flags = Slot::absent;
    // Rather than give out a generation twice, a slot retires after four billion objects.
    if (slot.generation < last_generation) {
      FreeList& list = free_[is_spawned(index) ? 1 : 0];
      slot.next = std::exchange(list.first, index);
      ++list.count;
    } else if (is_spawned(index)) {
      ++retired_count_;
    }
  }

  /// The slot in use that has this id and for which `is_wanted(const Slot&)`, or `no_index`.
  template <class Predicate>
  std::uint32_t find(Id id, Predicate is_wanted) const {
    std::uint32_t index = bucket_of(id);
    while (index != no_index && !(slots_[index].id == id && is_wanted(slots_[index]))) {
      index = slots_[index].next_in_bucket;
    }
    return index;
  }

  std::uint32_t find(Id id) const {
    return find(id, [](const Slot& /*any*/) { return true; });
  }

  /// These methods add and remove the run that starts at a slot. A new run goes `after` another
  /// run, or else first.
  void link_run(std::uint32_t first, std::uint32_t after = no_index) {
    Slot& slot = slots_[first];
    slot.previous_run = after;
    slot.next_run = std::exchange(
        after != no_index ? slots_[after].next_run : first_runs_[slot.group->type_index], first);
    if (slot.next_run != no_index) {
      slots_[slot.next_run].previous_run = first;
    }
  }

  void unlink_run(std::uint32_t first) {
    const Slot& slot = slots_[first];
    (slot.previous_run != no_index ? slots_[slot.previous_run].next_run
                                   : first_runs_[slot.group->type_index]) = slot.next_run;
    if (slot.next_run != no_index) {
      slots_[slot.next_run].previous_run = slot.previous_run;
    }
  }

  void adopt(std::uint32_t parent, std::uint32_t child) {
    slots_[child].parent = parent;
    slots_[child].next_sibling = std::exchange(slots_[parent].first_child, child);
  }

  void disown(std::uint32_t child) {
    if (const std::uint32_t parent = slots_[child].parent; parent != no_index) {
      std::uint32_t* link = &slots_[parent].first_child;
      while (*link != child) {
        link = &slots_[*link].next_sibling;
      }
      *link = slots_[child].next_sibling;
    }
  }

  /// The slot that follows all of a slot's descendants in a walk of `root`'s family, or `no_index`.
  std::uint32_t after_descendants(std::uint32_t root, std::uint32_t index) const {
    while (index != root && slots_[index].next_sibling == no_index) {
      index = slots_[index].parent;
    }
    return index != root ? slots_[index].next_sibling : no_index;
  }

  /// Calls `visit(index)` for a slot and its descendants, each before its children. `visit` may add
  /// children to the slot that it is visiting.
  template <class Visit>
  void for_family(std::uint32_t root, Visit visit) const {
    for (std::uint32_t index = root; index != no_index;) {
      visit(index);
      const std::uint32_t child = slots_[index].first_child;
      index = child != no_index ? child : after_descendants(root, index);
    }
  }

 private:
  static constexpr std::uint32_t last_generation = 0xFFFF'0000;

  /// Spawned objects come and go most often. Their ids count up, so they get buckets that are side
  /// by side in memory.
  std::uint32_t& bucket_of(Id id) const {
    return id.value - spawned_id_base <= most_serials
               ? spawned_buckets_[static_cast<std::size_t>(id.value) &
                                  (spawned_buckets_.size() - 1)]
               : buckets_.of(id.value);
  }

  struct FreeList {
    std::uint32_t first = no_index;
    std::uint32_t count = 0;
  };

  std::span<Slot> slots_;
  std::span<Spawn> spawns_;
  std::span<std::uint32_t> first_runs_;
  Buckets buckets_;
  std::span<std::uint32_t> spawned_buckets_;
  FreeList free_[2];  ///< The first list is for baked objects, and the second for spawned ones.
  std::uint32_t fewest_free_ = 0;
  std::uint32_t retired_count_ = 0;
};

}  // namespace worldbake::detail
