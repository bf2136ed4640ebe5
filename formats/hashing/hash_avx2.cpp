// The build compiles this file for AVX2, so it includes nothing that another file might share.
#ifdef WORLDBAKE_AVX2

#include "formats/hashing/hash_avx2.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace worldbake::detail {

std::uint64_t hash_with_avx2(const void* bytes, std::size_t size) {
  return XXH3_64bits(bytes, size);
}

}  // namespace worldbake::detail

#endif
