#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "formats/file/manifest_records.hpp"
#include "formats/schema/layout_hash.hpp"
#include "worldbake/detail/page_records.hpp"

// What the runtime takes from its buffer. The runtime allocates by these figures and the baker adds
// them up, so the two cannot disagree, and the sum is the same on every platform.
namespace worldbake::detail::plan {

inline constexpr std::size_t world_state_bytes = 8192;
// The context has taken 94 KiB since zstd 1.5.1.
inline constexpr std::size_t zstd_context_bytes = 160 * 1024;
inline constexpr std::size_t pointer_bytes = 8;
inline constexpr std::size_t source_bytes = 32;
inline constexpr std::size_t decoder_slot_bytes = 64;
inline constexpr std::size_t pool_bytes = 48;
inline constexpr std::size_t chunk_state_bytes = 12;
inline constexpr std::size_t chunk_lists = 3;
inline constexpr std::size_t resource_state_bytes = 16;
inline constexpr std::size_t id_slot_bytes = 12;

/// What one allocation takes.
constexpr std::uint64_t block(std::uint64_t bytes) {
  return align_up(bytes, page_alignment);
}

/// An index of ids is kept two thirds full at most.
constexpr std::uint64_t id_slots(std::uint64_t named_count) {
  return named_count + named_count / 2 + 1;
}

constexpr std::uint64_t id_index_bytes(std::uint64_t named_count) {
  return block(id_slots(named_count) * id_slot_bytes);
}

/// A decoder's working memory, which also serves to check the schema.
constexpr std::uint64_t scratch_bytes(const WorldRecord& world, std::uint64_t type_count) {
  return std::max<std::uint64_t>(world.scratch_size, LayoutHasher::scratch_per_type * type_count);
}

/// What each job that can run at once takes.
constexpr std::uint64_t decoder_bytes(const WorldRecord& world, std::uint64_t type_count) {
  return decoder_slot_bytes + block(zstd_context_bytes) + block(scratch_bytes(world, type_count)) +
         block(sizeof(std::uint32_t) * type_count);
}

/// The memory that lies below the resident level, with room to align the buffer at both ends.
constexpr std::uint64_t base_bytes(const WorldRecord& world, std::uint64_t type_count,
                                   std::uint64_t manifest_size, std::uint64_t slots = 1) {
  return 2 * page_alignment + block(world_state_bytes) + block(manifest_size) +
         block(std::uint64_t{world.source_count} * source_bytes) +
         slots * decoder_bytes(world, type_count);
}

/// A level's directory, and the tables that say which parts of it are loaded.
constexpr std::uint64_t bookkeeping_bytes(const LevelRecord& level) {
  const auto array = [](std::uint64_t count, std::uint64_t stride) {
    return block(count * stride);
  };
  return block(level.head_size) + array(level.chunk_count, chunk_state_bytes) +
         chunk_lists * array(level.chunk_count, sizeof(std::uint32_t)) +
         2 * array(level.page_count, pointer_bytes) +
         array(level.resource_count, resource_state_bytes) + array(level.layer_count, 1) +
         array(level.pool_count, pool_bytes) + id_index_bytes(level.named_count);
}

constexpr std::uint64_t level_bytes(const LevelRecord& level) {
  return bookkeeping_bytes(level) + level.fixed_bytes + level.streamed_bytes;
}

/// Adds up a world: its resident level, its largest ordinary level and its largest air lock.
class Total {
 public:
  constexpr void add(const LevelRecord& level) {
    std::uint64_t& largest = level.role == LevelRole::resident  ? resident_
                             : level.role == LevelRole::airlock ? airlock_
                                                                : ordinary_;
    largest = std::max(largest, level_bytes(level));
  }

  constexpr std::uint64_t bytes() const { return resident_ + ordinary_ + airlock_; }

 private:
  std::uint64_t resident_ = 0;
  std::uint64_t ordinary_ = 0;
  std::uint64_t airlock_ = 0;
};

}  // namespace worldbake::detail::plan
