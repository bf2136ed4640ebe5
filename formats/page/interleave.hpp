#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#elif defined(__aarch64__) || defined(_M_ARM64)
#include <arm_neon.h>
#endif

namespace worldbake::detail {

/// Turns four words from each of four lanes, which lie `gap` words apart, into sixteen bytes of
/// each of four elements. It writes the elements in order, so if `stride` is less than sixteen,
/// each element still keeps its own first bytes.
inline void interleave_portably(const std::uint32_t* lanes, std::size_t gap, std::byte* elements,
                                std::size_t stride) {
  for (std::size_t element = 0; element < 4; ++element) {
    for (std::size_t lane = 0; lane < 4; ++lane) {
      std::memcpy(elements + element * stride + 4 * lane, &lanes[lane * gap + element], 4);
    }
  }
}

/// Does the same with SSE2 or NEON, where the processor has one of them.
inline void interleave(const std::uint32_t* lanes, std::size_t gap, std::byte* elements,
                       std::size_t stride) {
#if defined(__SSE2__) || defined(_M_X64)
  const auto lane = [&](std::size_t index) {
    return _mm_loadu_si128(reinterpret_cast<const __m128i*>(lanes + index * gap));
  };
  const auto put = [&](std::size_t index, __m128i element) {
    _mm_storeu_si128(reinterpret_cast<__m128i*>(elements + index * stride), element);
  };
  const __m128i early_fronts = _mm_unpacklo_epi32(lane(0), lane(1));
  const __m128i early_backs = _mm_unpacklo_epi32(lane(2), lane(3));
  const __m128i late_fronts = _mm_unpackhi_epi32(lane(0), lane(1));
  const __m128i late_backs = _mm_unpackhi_epi32(lane(2), lane(3));
  put(0, _mm_unpacklo_epi64(early_fronts, early_backs));
  put(1, _mm_unpackhi_epi64(early_fronts, early_backs));
  put(2, _mm_unpacklo_epi64(late_fronts, late_backs));
  put(3, _mm_unpackhi_epi64(late_fronts, late_backs));
#elif defined(__aarch64__) || defined(_M_ARM64)
  const auto lane = [&](std::size_t index) { return vld1q_u32(lanes + index * gap); };
  const auto put = [&](std::size_t index, uint32x4_t element) {
    std::memcpy(elements + index * stride, &element, sizeof(element));
  };
  const uint32x4_t early_evens = vzip1q_u32(lane(0), lane(2));
  const uint32x4_t early_odds = vzip1q_u32(lane(1), lane(3));
  const uint32x4_t late_evens = vzip2q_u32(lane(0), lane(2));
  const uint32x4_t late_odds = vzip2q_u32(lane(1), lane(3));
  put(0, vzip1q_u32(early_evens, early_odds));
  put(1, vzip2q_u32(early_evens, early_odds));
  put(2, vzip1q_u32(late_evens, late_odds));
  put(3, vzip2q_u32(late_evens, late_odds));
#else
  interleave_portably(lanes, gap, elements, stride);
#endif
}

}  // namespace worldbake::detail
