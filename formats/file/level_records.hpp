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
  std::uint64_t file_size = 0;  ///< Zero for a prefab.
  Range name;
  Range pages;
  Range resources;     ///< Links, to the level's resources.
  Range dependencies;  ///< Links, to the streamed chunks that its hard refs point into.
  std::uint32_t object_count = 0;
  std::uint32_t named_count = 0;
  /// More than that of its dependencies, except those in a cycle with it, which have the same.
  std::uint32_t rank = 0;
  std::uint32_t bounds = no_index;  ///< Of its objects, if a region lists it.
  std::uint8_t is_streamed = 0;
  std::uint8_t loads_with_level = 0;  ///< It is not streamed, or such a chunk depends on it.
  std::uint8_t reserved[6] = {};
};

struct alignas(8) ResourceRecord {
  std::uint64_t id = 0;
  std::uint64_t file = 0;
  BlobRecord blob;
  ResourceKind kind = ResourceKind::raw;
  std::uint8_t is_streamed = 0;  ///< Only streamed chunks use it.
  std::uint8_t reserved[6] = {};
};

static_assert(sizeof(ChunkRecord) == 72 && sizeof(ResourceRecord) == 56);

}  // namespace worldbake::detail
