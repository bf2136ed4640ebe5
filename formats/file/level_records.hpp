#pragma once

#include <cstdint>

#include "formats/file/blob_record.hpp"
#include "formats/file/file_name.hpp"
#include "worldbake/detail/bytes.hpp"
#include "worldbake/values/links.hpp"

namespace worldbake::detail {

/// A *unit* of a level, which is something that loads as a whole. It is a chunk, a prefab, or a
/// *request*, which has no pages and stands for a resource that a game can ask for on demand.
struct alignas(8) ChunkRecord {
  /// The hash of a chunk's file, or the id of a prefab's root object. For a request, it is the
  /// `request_key` of the resource.
  std::uint64_t key = 0;
  /// For a prefab this is instead the hash of the chunk file that has its pages, or zero if they
  /// are in the level's own file.
  std::uint64_t file_size = 0;
  Range name;
  Range pages;
  Range resources;  ///< Links, to the level's resources.
  /// Links, to other units. They are the streamed chunks that hard refs point into, and the prefabs
  /// that load only with this unit or others like it.
  Range dependencies;
  std::uint32_t object_count = 0;
  std::uint32_t named_count = 0;
  /// A chunk's rank is higher than its dependencies' ranks, except that the chunks of a cycle share
  /// one rank.
  std::uint32_t rank = 0;
  /// The index of the box around the chunk's objects. Only a chunk that a region lists has one.
  std::uint32_t bounds = no_index;
  std::uint8_t is_streamed = 0;
  /// The chunk is not streamed, or a chunk that is not streamed depends on it.
  std::uint8_t loads_with_level = 0;
  std::uint8_t is_on_demand = 0;  ///< The unit loads only while a game holds a ticket.
  std::uint8_t reserved = 0;
  std::int16_t priority = 0;  ///< Among the units that are wanted, the highest loads first.
  std::uint16_t more_reserved = 0;
};

/// The file that holds a prefab's pages, given the hash of its level's file.
inline FileName file_of_prefab(const ChunkRecord& prefab, std::uint64_t level_file) {
  return prefab.file_size != 0 ? FileName(FileKind::chunk, prefab.file_size)
                               : FileName(FileKind::level, level_file);
}

constexpr std::uint64_t request_key(std::uint64_t resource_id, ResourceKind kind) {
  return resource_id + static_cast<std::uint64_t>(kind);
}

/// Where a loaded resource's bytes are.
enum class ResourceHome : std::uint8_t {
  buffer,    ///< They are in the world's buffer.
  gpu,       ///< They have been handed to the game.
  disk,      ///< They stay in the file, from which the game reads them in pieces.
  shared,    ///< They are those of another resource of this level.
  borrowed,  ///< They are those of a resource that loads with the resident level.
};

struct alignas(8) ResourceRecord {
  std::uint64_t id = 0;
  std::uint64_t file = 0;
  BlobRecord blob;
  ResourceKind kind = ResourceKind::raw;
  std::uint8_t is_streamed = 0;  ///< The resource does not load with the level.
  ResourceHome home = ResourceHome::buffer;
  std::uint8_t is_on_demand = 0;  ///< Only units that load on demand use the resource.

  /// For a shared resource, this is the index of the resource that owns the bytes. For any other
  /// that is not in the buffer, it is the index of its ResourceDetails.
  std::uint32_t link = 0;
};

struct alignas(8) ResourceDetails {
  std::uint64_t lender = 0;  ///< The id of the resident resource whose bytes are borrowed.
  Range facts;   ///< The cooked header, and whatever else describes bytes that are elsewhere.
  Range pieces;  ///< The pieces in which the bytes go to the GPU.
};

/// One piece of a blob that goes to the GPU. It starts where the piece before it ends, and is
/// either one frame with its size, or bytes that are stored unchanged.
struct alignas(8) PieceRecord {
  std::uint64_t checksum = 0;  ///< The checksum of the piece's stored bytes.
  std::uint32_t stored_end = 0;
  std::uint32_t memory_end = 0;
};

/// How firmly something is kept loaded. The firmest user of some bytes decides which memory they
/// are in.
enum class Stay { on_demand, streamed, with_level };

constexpr Stay stay_of(const ChunkRecord& unit) {
  return unit.loads_with_level != 0 ? Stay::with_level
         : unit.is_on_demand != 0   ? Stay::on_demand
                                    : Stay::streamed;
}

constexpr Stay stay_of(const ResourceRecord& resource) {
  return resource.is_streamed == 0    ? Stay::with_level
         : resource.is_on_demand != 0 ? Stay::on_demand
                                      : Stay::streamed;
}

static_assert(sizeof(ChunkRecord) == 72 && sizeof(ResourceRecord) == 56);
static_assert(sizeof(ResourceDetails) == 24 && sizeof(PieceRecord) == 16);

}  // namespace worldbake::detail
