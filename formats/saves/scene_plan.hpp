#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "formats/file/memory_plan.hpp"
#include "formats/saves/scene_records.hpp"

// What the object layer takes from its buffer. As with the loader's plan, the runtime allocates by
// these figures and the baker adds them up.
namespace worldbake::detail::plan {

inline constexpr std::size_t scene_state_bytes = 12288;
inline constexpr std::size_t measure_bytes = 20;

/// Every loaded object has a slot. Slots are handed out in blocks, each to one page.
inline constexpr std::size_t slots_per_block = 64;
inline constexpr std::size_t slot_sets = 6;
inline constexpr std::size_t slot_block_bytes = 80;
inline constexpr std::size_t run_bytes = 40;
inline constexpr std::size_t page_entry_bytes = 96;

/// An object that is spawned or has moved is an *actor*, and takes these as well.
inline constexpr std::size_t actor_bytes = 104;
inline constexpr std::size_t grid_node_bytes = 48;
inline constexpr std::size_t spawn_bytes = 32;

/// This many actors of each kind, and this many bytes, are kept for `Scene::borrow`.
inline constexpr std::uint64_t borrowed_actors = 64;
inline constexpr std::uint64_t least_borrowing_bytes = 16 * 1024;

/// By default, a world has room for this many travellers.
inline constexpr std::uint32_t usual_travellers = 1024;

/// By default, this many objects that have no saved field can be moved, besides all that have one.
inline constexpr std::uint64_t spare_moves = 4096;

/// The most that one object takes in a copy of its family, less its values; and what the copy takes
/// besides. A component's value and a resource's name each cost the rest.
inline constexpr std::uint64_t copied_object_bytes = 288;
inline constexpr std::uint64_t copied_family_bytes = 64;
inline constexpr std::uint64_t copied_component_bytes = 32;
inline constexpr std::uint64_t copied_resource_bytes = 24;

/// These are sizes in the state store: the header before each block, and the record of an object
/// that has moved or been spawned.
inline constexpr std::size_t block_header_bytes = 24;
inline constexpr std::size_t parked_bytes = 112;

/// The removed copies of a group that a file lists are a count, and then the number of each.
inline constexpr std::size_t listed_copy_bytes = 6;

constexpr std::uint64_t listed_copies_bytes(std::uint64_t count) {
  return sizeof(std::uint32_t) + count * listed_copy_bytes;
}

/// The most that the saved fields of one type or struct may take.
inline constexpr std::uint64_t largest_part = std::uint64_t{1} << 30U;
inline constexpr std::uint64_t largest_state = 0xFFFF'FFF0;

/// A hash table has a bucket for each entry, and always at least one.
constexpr std::uint64_t bucket_count(std::uint64_t entries) {
  return entries + 1;
}

constexpr std::uint64_t bucket_bytes(std::uint64_t entries) {
  return block(4 * bucket_count(entries));
}

constexpr std::uint64_t bit_words(std::uint64_t bits) {
  return (bits + 63) / 64;
}

/// The index of named objects is kept three quarters full at most.
constexpr std::uint64_t index_slots(std::uint64_t named_count) {
  return named_count + named_count / 3 + 1;
}

/// The buffer for a state store of `size` bytes, with its hash tables.
constexpr std::uint64_t store_bytes(std::uint64_t size) {
  return block(size) + bucket_bytes(size / 64) + 2 * bucket_bytes(size / parked_bytes);
}

/// What moves and spawns may take of a state store. The rest is kept for saved fields.
struct StoreLimits {
  std::uint64_t shared_bytes = 0;
  /// How many spawned objects that have saved fields can exist, loaded or not.
  std::uint64_t saved_spawns = std::numeric_limits<std::uint64_t>::max();
};

/// A store that is smaller than the default keeps nothing back.
constexpr StoreLimits store_limits(const SceneExtras& extras, std::uint64_t size) {
  if (size < extras.default_state_size) {
    return {size};
  }
  const std::uint64_t more =
      (size - extras.default_state_size) / (parked_bytes + extras.largest_spawned_bytes);
  return {size - extras.reserved_bytes - more * extras.largest_spawned_bytes,
          extras.saved_spawns + more};
}

constexpr std::uint64_t spawned_actors(const SceneRecord& scene, const SceneExtras& extras) {
  return extras.has_prefabs != 0 ? scene.max_spawned + borrowed_actors : 0;
}

constexpr std::uint64_t actor_count(const SceneRecord& scene, const SceneExtras& extras) {
  return spawned_actors(scene, extras) + extras.max_moved + extras.max_travellers + borrowed_actors;
}

/// The actors' slots come first, in whole blocks.
constexpr std::uint64_t block_count(const SceneRecord& scene, const SceneExtras& extras) {
  return bit_words(actor_count(scene, extras)) + extras.block_count;
}

constexpr std::uint64_t borrowing_bytes(const SceneExtras& extras) {
  return extras.family_bytes != 0
             ? std::max(2 * std::uint64_t{extras.family_bytes}, least_borrowing_bytes)
             : 0;
}

/// The level that lists the resources of travellers, with no room for its head.
constexpr LevelRecord travel_level(const SceneExtras& extras) {
  LevelRecord level;
  level.role = LevelRole::resident;
  level.resource_count = extras.resource_count;
  return level;
}

/// The rooms for the copies of travellers and for their resources, and the memory to fill them.
constexpr std::uint64_t traveller_bytes(const SceneExtras& extras) {
  const std::uint64_t copies = room_bytes(extras.copy_bytes, extras.max_travellers);
  const std::uint64_t resources =
      room_bytes(extras.resource_bytes, extras.resource_count) +
      bookkeeping_bytes(travel_level(extras), {0, extras.request_count, 0}) +
      block(std::uint64_t{4} * extras.request_count);
  const std::uint64_t borrowing = room_bytes(borrowing_bytes(extras), 2 * borrowed_actors);
  return copies + resources + borrowing + block(borrowing_bytes(extras)) +
         block(extras.family_bytes) + block(extras.page_bytes);
}

/// The figure that `budget` reports, with room to align the buffer at both ends.
constexpr std::uint64_t objects_bytes(const SceneRecord& scene, const SceneExtras& extras) {
  const auto array = [](std::uint64_t count, std::uint64_t stride) {
    return block(count * stride);
  };
  const std::uint64_t blocks = block_count(scene, extras);
  const std::uint64_t actors = actor_count(scene, extras);
  const std::uint64_t spawned = spawned_actors(scene, extras);
  const std::uint64_t rules = block(scene.head_size) + array(scene.rule_count, measure_bytes) +
                              block(scene.switch_count) + array(extras.layer_count, 4) +
                              array(index_slots(extras.named_count), 4) + block(extras.named_count);
  const std::uint64_t slots = 2 * array(blocks * slots_per_block, 8) +
                              array(blocks * slots_per_block, 2) + slot_sets * array(blocks, 8);
  const std::uint64_t pages = array(blocks, slot_block_bytes) + bucket_bytes(extras.block_count) +
                              array(extras.run_count, run_bytes) +
                              array(extras.page_count, page_entry_bytes) +
                              array(scene.object_type_count, 4);
  const std::uint64_t table = array(actors, actor_bytes) + array(spawned, spawn_bytes) +
                              array(std::bit_ceil(spawned), 4) + bucket_bytes(actors - spawned) +
                              bucket_bytes(extras.max_travellers) +
                              array(scene.object_type_count, 4);
  const std::uint64_t grid =
      array(actors, grid_node_bytes) + array(actors, 4) + bucket_bytes(actors);
  return 2 * page_alignment + scene_state_bytes + rules + slots + pages + table + grid +
         store_bytes(scene.state_size) + traveller_bytes(extras);
}

}  // namespace worldbake::detail::plan
