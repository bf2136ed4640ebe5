#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "formats/file/level_records.hpp"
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
inline constexpr std::size_t digest_bytes = 16;
inline constexpr std::size_t source_bytes = 40;
inline constexpr std::size_t decoder_slot_bytes = 64;
inline constexpr std::size_t pool_bytes = 48;
inline constexpr std::size_t unit_state_bytes = 16;
inline constexpr std::size_t unit_lists = 3;
inline constexpr std::size_t resource_state_bytes = 40;
inline constexpr std::size_t room_block_bytes = 16;
inline constexpr std::size_t uploader_bytes = 128;
inline constexpr std::size_t most_requests = 64;
inline constexpr std::size_t id_slot_bytes = 12;

/// What one allocation takes.
constexpr std::uint64_t block(std::uint64_t bytes) {
  return align_up(bytes, page_alignment);
}

/// What a page or a resource takes in a pool or a place. Even an empty one has an address.
constexpr std::uint64_t streamed_block(std::uint64_t bytes) {
  return block(std::max<std::uint64_t>(bytes, 1));
}

/// A room of `size` bytes, with the list of the blocks in it.
constexpr std::uint64_t room_bytes(std::uint64_t size, std::uint64_t most_blocks) {
  return block(size) + most_blocks * room_block_bytes;
}

/// What some pieces take in the upload room, which holds them both as stored and as decoded.
constexpr std::uint64_t upload_room(std::uint64_t stored_size, std::uint64_t memory_size) {
  return block(stored_size) + streamed_block(memory_size);
}

/// What it takes to hand resources to the GPU.
constexpr std::uint64_t uploading_bytes(const WorldExtras& extras) {
  return extras.upload_bytes != 0 ? uploader_bytes + room_bytes(extras.upload_bytes, most_requests)
                                  : 0;
}

/// What it takes to remember that a chunk has gone. Each of the two names has a u32 for its size.
constexpr std::uint64_t departure_bytes(std::uint64_t level_name_size, std::uint64_t name_size) {
  return 2 * sizeof(std::uint32_t) + level_name_size + name_size;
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

/// The memory that belongs to no level, with room to align the buffer at both ends.
constexpr std::uint64_t base_bytes(const WorldRecord& world, const WorldExtras& extras,
                                   std::uint64_t type_count, std::uint64_t manifest_size,
                                   std::uint64_t slots = 1) {
  return 2 * page_alignment + block(world_state_bytes) + block(manifest_size) +
         block(type_count * digest_bytes) +
         block(std::uint64_t{world.source_count} * source_bytes) +
         slots * decoder_bytes(world, type_count) + block(extras.departure_bytes) +
         room_bytes(extras.on_demand_bytes, extras.on_demand_blocks) + uploading_bytes(extras);
}

/// A level's directory, and the tables that say which parts of it are loaded.
constexpr std::uint64_t bookkeeping_bytes(const LevelRecord& level, const LevelExtras& extras) {
  const auto array = [](std::uint64_t count, std::uint64_t stride) {
    return block(count * stride);
  };
  const std::uint64_t units = std::uint64_t{level.chunk_count} + extras.other_units;
  return block(level.head_size) + array(units, unit_state_bytes) +
         unit_lists * array(units, sizeof(std::uint32_t)) +
         2 * array(level.page_count, pointer_bytes) +
         array(level.resource_count, resource_state_bytes) + array(level.layer_count, 1) +
         array(level.pool_count, pool_bytes) + array(extras.most_placed, room_block_bytes) +
         id_index_bytes(level.named_count);
}

constexpr std::uint64_t level_bytes(const LevelRecord& level, const LevelExtras& extras) {
  return bookkeeping_bytes(level, extras) + level.fixed_bytes + level.streamed_bytes;
}

/// A bake of format version 1 does not say how long its chunks' names are. They cannot be longer
/// than what the records of the chunks and pages leave of the level's head.
constexpr std::uint64_t most_departure_bytes(const LevelRecord& level) {
  const std::uint64_t records = std::uint64_t{level.chunk_count} * sizeof(ChunkRecord) +
                                std::uint64_t{level.page_count} * sizeof(BlobRecord);
  return level.chunk_count * departure_bytes(level.name.count, 0) + level.head_size -
         std::min<std::uint64_t>(records, level.head_size);
}

/// Adds up some figure for the levels that can be loaded together. They are the resident level, the
/// ordinary level for which the figure is largest, and likewise an air lock.
class Total {
 public:
  constexpr void add(LevelRole role, std::uint64_t amount) {
    std::uint64_t& largest = role == LevelRole::resident  ? resident_
                             : role == LevelRole::airlock ? airlock_
                                                          : ordinary_;
    largest = std::max(largest, amount);
  }

  constexpr std::uint64_t sum() const { return resident_ + ordinary_ + airlock_; }
  constexpr std::uint64_t of_resident() const { return resident_; }
  constexpr std::uint64_t of_airlock() const { return airlock_; }

 private:
  std::uint64_t resident_ = 0;
  std::uint64_t ordinary_ = 0;
  std::uint64_t airlock_ = 0;
};

}  // namespace worldbake::detail::plan
