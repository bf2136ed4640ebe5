#pragma once

#include <cstddef>

// Byte transposition turns `count` elements of `stride` bytes into `stride` planes of `count`
// bytes: all first bytes, then all second bytes, and so on. Like bytes then lie together, which
// makes them smaller under zstd and quicker to decode. Source and target may not overlap.
namespace worldbake::detail {

/// Shorter arrays are left as they are.
inline constexpr std::size_t fewest_transposed = 16;

void transpose(const std::byte* elements, std::size_t count, std::size_t stride, std::byte* planes);

/// Undoes `transpose`, with SSE2 or NEON where there is one.
void restore(const std::byte* planes, std::size_t count, std::size_t stride, std::byte* elements);

/// The same in plain C++.
void restore_portable(const std::byte* planes, std::size_t count, std::size_t stride,
                      std::byte* elements);

}  // namespace worldbake::detail
