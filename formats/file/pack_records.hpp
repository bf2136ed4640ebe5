#pragma once

#include <cstddef>
#include <cstdint>

#include "formats/file/container.hpp"

// A *pack* is a header, the files of a bake, and an index of them. A *patch* is a pack that has
// only the files that its base lacks. A bake is known by the hash of its manifest's bytes, which
// lead to all its other files.
namespace worldbake::detail {

inline constexpr std::uint32_t pack_magic = four_letters("WBKP");
inline constexpr std::uint32_t oldest_pack_version = 2;

struct alignas(8) PackHeader {
  std::uint32_t magic = pack_magic;
  std::uint32_t version = format_version;
  std::uint64_t checksum = 0;  ///< The checksum of the rest of the header, and then of the index.
  std::uint64_t index_offset = 0;
  std::uint64_t file_count = 0;
  std::uint64_t bake = 0;
  std::uint64_t base = 0;  ///< The bake that a patch is for. This is zero for a whole pack.
};

/// The index is sorted by hash. The manifest is in it too, under the hash of its bytes.
struct alignas(8) PackEntry {
  std::uint64_t hash = 0;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
};

static_assert(sizeof(PackHeader) == 48 && sizeof(PackEntry) == 24);

inline constexpr std::size_t pack_checksummed_from = offsetof(PackHeader, index_offset);

/// No offset or size in a pack is above this, so that sums of them cannot wrap.
inline constexpr std::uint64_t most_pack_bytes = std::uint64_t{1} << 56U;

}  // namespace worldbake::detail
