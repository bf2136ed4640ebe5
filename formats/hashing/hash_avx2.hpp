#pragma once

#include <cstddef>
#include <cstdint>

namespace worldbake::detail {

/// The same as `hash`. It exists only where WORLDBAKE_AVX2 is defined, and may be called only if
/// `has_avx2()`.
std::uint64_t hash_with_avx2(const void* bytes, std::size_t size);

}  // namespace worldbake::detail
