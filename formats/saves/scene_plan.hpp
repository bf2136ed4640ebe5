#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "formats/file/memory_plan.hpp"
#include "formats/saves/scene_records.hpp"

// What the object layer takes from its buffer. As with the loader's plan, the runtime allocates by
// these figures and the baker adds them up.
namespace worldbake::detail::plan {

inline constexpr std::size_t scene_state_bytes = 5120;
inline constexpr std::size_t slot_bytes = 88;
inline constexpr std::size_t spawn_bytes = 32;
inline constexpr std::size_t grid_node_bytes = 48;
inline constexpr std::size_t measure_bytes = 20;

/// These are sizes in the state store: the header before each block, and the block that records a
/// move, a waking or a destruction.
inline constexpr std::size_t block_header_bytes = 24;
inline constexpr std::size_t placement_block_bytes = 64;

/// The most that the saved fields of one type or struct may take.
inline constexpr std::uint64_t largest_part = std::uint64_t{1} << 30U;
inline constexpr std::uint64_t largest_state = 0xFFFF'FFF0;

/// A hash table has a bucket for each entry, and always at least one.
constexpr std::uint64_t bucket_count(std::uint64_t entries) {
  return entries + 1;
}

constexpr std::uint64_t bit_words(std::uint64_t bits) {
  return (bits + 63) / 64;
}

constexpr std::uint64_t slot_count(const SceneRecord& scene) {
  return std::uint64_t{scene.max_loaded} + scene.max_spawned;
}

constexpr std::uint64_t spawned_bucket_count(const SceneRecord& scene) {
  return std::bit_ceil(std::uint64_t{scene.max_spawned});
}

/// The figure that `budget` reports, with room to align the buffer at both ends.
constexpr std::uint64_t objects_bytes(const SceneRecord& scene) {
  const std::uint64_t slots = slot_count(scene);
  const std::uint64_t buckets = block(4 * bucket_count(slots));
  const std::uint64_t rules = block(scene.head_size) +
                              block(std::uint64_t{measure_bytes} * scene.rule_count) +
                              block(scene.switch_count);
  const std::uint64_t table =
      block(slot_bytes * slots) + block(std::uint64_t{spawn_bytes} * scene.max_spawned) + buckets +
      block(4 * spawned_bucket_count(scene)) + block(std::uint64_t{4} * scene.object_type_count);
  const std::uint64_t grid = block(grid_node_bytes * slots) + block(4 * slots) + buckets;
  const std::uint64_t store =
      block(scene.state_size) + block(4 * bucket_count(scene.state_size / placement_block_bytes));
  const std::uint64_t queues = 2 * block(8 * bit_words(slots));
  return 2 * page_alignment + scene_state_bytes + rules + table + grid + store + queues;
}

}  // namespace worldbake::detail::plan
