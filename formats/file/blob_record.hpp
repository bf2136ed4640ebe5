#pragma once

#include <cstdint>

namespace worldbake::detail {

enum class Encoding : std::uint32_t {
  stored,  ///< The bytes are stored unchanged.
  frames,  ///< zstd frames, each after its size as a u32. Only format version 1 has this.
  packed,  ///< zstd frames, end to end, of a page in its packed form.

  /// Frames as above, and then the rest of the bytes unchanged. The frames end where no more can be
  /// saved, so what is still to be decoded is always smaller than what it decodes to. The blob can
  /// therefore be read in one go into the end of its own memory, and be decoded there.
  in_place,

  /// As `packed`, but of a recipe and then the own part of a page that takes shared values.
  shared,
};

/// Where a page, a resource or a list of names lies in a file, and how to decode it.
struct alignas(8) BlobRecord {
  std::uint64_t offset = 0;
  std::uint64_t checksum = 0;  ///< The checksum of the stored bytes.
  std::uint32_t stored_size = 0;
  std::uint32_t memory_size = 0;
  Encoding encoding = Encoding::stored;
  std::uint32_t scratch_size = 0;  ///< How much working memory it takes to decode the blob.
};

static_assert(sizeof(BlobRecord) == 32);

}  // namespace worldbake::detail
