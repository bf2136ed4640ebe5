#pragma once

#include <cstdint>

#include "formats/file/blob_record.hpp"
#include "worldbake/detail/bytes.hpp"
#include "worldbake/values/links.hpp"

namespace worldbake::detail {

/// A chunk of a level, or a prefab that loads with it.
struct alignas(8) ChunkRecord {
  /// The hash of a chunk's file. A prefab's pages are in the level's own file, and this is the id
  /// of its root object.
  std::uint64_t key = 0;
  std::uint64_t file_size = 0;  ///< This is zero for a prefab.
  Range name;
  Range pages;
  Range resources;     ///< Links, to the level's resources.
  Range dependencies;  ///< The links to the streamed chunks that this chunk's hard refs point into.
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
  std::uint8_t reserved[6] = {};
};

struct alignas(8) ResourceRecord {
  std::uint64_t id = 0;
  std::uint64_t file = 0;
  BlobRecord blob;
  ResourceKind kind = ResourceKind::raw;
  std::uint8_t is_streamed = 0;  ///< Only streamed chunks use the resource.
  std::uint8_t reserved[6] = {};
};

static_assert(sizeof(ChunkRecord) == 72 && sizeof(ResourceRecord) == 56);

}  // namespace worldbake::detail
