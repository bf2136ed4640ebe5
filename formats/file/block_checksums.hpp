#pragma once

// A resource that is read in pieces is stored unchanged. Its blob is followed in the file by a u64
// checksum for each block of it, so that any range can be checked without reading the rest.

#include <cstddef>
#include <cstdint>

#include "formats/hashing/hash.hpp"

namespace worldbake::detail {

inline constexpr std::size_t checked_block_size = 4096;

/// The checksum covers the block's place too, so that no other block can pass for it.
inline std::uint64_t block_checksum(Bytes block, std::uint64_t blob_checksum, std::uint64_t index) {
  return hash_numbers({hash(block), blob_checksum, index});
}

}  // namespace worldbake::detail
