#include "formats/page/transpose.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <utility>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define WORLDBAKE_SSE2
#elif defined(__aarch64__) || defined(_M_ARM64)
#include <arm_neon.h>
#define WORLDBAKE_NEON
#endif

namespace worldbake::detail {

void transpose(const std::byte* elements, std::size_t count, std::size_t stride,
               std::byte* planes) {
  for (std::size_t plane = 0; plane < stride; ++plane) {
    for (std::size_t element = 0; element < count; ++element) {
      planes[plane * count + element] = elements[element * stride + plane];
    }
  }
}

void restore_portable(const std::byte* planes, std::size_t count, std::size_t stride,
                      std::byte* elements) {
  // Restoring is transposing, with the two dimensions changed over.
  const std::size_t rows = stride;
  const std::size_t row_size = count;
  transpose(planes, rows, row_size, elements);
}

#if defined(WORLDBAKE_SSE2) || defined(WORLDBAKE_NEON)
namespace {

constexpr std::size_t lanes = 16;

#if defined(WORLDBAKE_SSE2)
using Vector = __m128i;

inline Vector zip(Vector left, Vector right, bool high_halves) {
  return high_halves ? _mm_unpackhi_epi8(left, right) : _mm_unpacklo_epi8(left, right);
}
#else
using Vector = uint8x16_t;

inline Vector zip(Vector left, Vector right, bool high_halves) {
  return high_halves ? vzip2q_u8(left, right) : vzip1q_u8(left, right);
}
#endif

inline Vector load_vector(const std::byte* source) {
  Vector vector;
  std::memcpy(&vector, source, lanes);
  return vector;
}

/// Sixteen elements' worth of `sizeof...(Index)` planes, a power of two. The steps are spelt out
/// as pack expansions, and their callers flattened, so that the vectors stay in registers.
template <std::size_t... Index>
struct Tile {
  static constexpr std::size_t width = sizeof...(Index);

  Vector rows[width];

  /// Planes past the last repeat it; their bytes land where a later store overwrites them.
  static Tile load(const std::byte* planes, std::size_t count, std::size_t plane_count) {
    return {{load_vector(planes + std::min(Index, plane_count - 1) * count)...}};
  }

  /// Each zip of the two halves halves the distance between one element's bytes.
  template <std::size_t Distance = width>
  Tile interleaved() const {
    if constexpr (Distance == 1) {
      return *this;
    } else {
      return Tile{{zip(rows[Index / 2], rows[Index / 2 + width / 2], Index % 2 != 0)...}}
          .template interleaved<Distance / 2>();
    }
  }

  void store(std::byte* target, std::size_t step) const {
    (std::memcpy(target + Index * step, &rows[Index], lanes), ...);
  }
};

template <std::size_t... Index>
Tile<Index...> tile_for(std::index_sequence<Index...>);

template <std::size_t Width>
using TileOf = decltype(tile_for(std::make_index_sequence<Width>()));

/// Calls `visit` with the start of each span of sixteen. The last may overlap the one before.
template <class Visit>
void for_each_tile(std::size_t size, Visit visit) {
  for (std::size_t start = 0; start < size; start += lanes) {
    visit(std::min(start, size - lanes));
  }
}

/// For a stride that divides a vector, where the interleaved planes are the elements themselves.
template <std::size_t Stride>
[[gnu::flatten]] void restore_packed(const std::byte* planes, std::size_t count,
                                     std::byte* elements) {
  for_each_tile(count, [&](std::size_t first) {
    const auto tile = TileOf<Stride>::load(planes + first, count, Stride);
    tile.interleaved().store(elements + first * Stride, lanes);
  });
}

/// For any other stride below a vector's, where each store runs on into the next elements.
[[gnu::flatten]] void restore_narrow(const std::byte* planes, std::size_t count, std::size_t stride,
                                     std::byte* elements) {
  for_each_tile(count, [&](std::size_t first) {
    std::byte spare[lanes * lanes];
    std::byte* place = elements + first * stride;
    const bool overruns = (first + lanes - 1) * stride + lanes > count * stride;
    const auto tile = TileOf<lanes>::load(planes + first, count, stride);
    tile.interleaved().store(overruns ? spare : place, stride);
    if (overruns) {
      std::memcpy(place, spare, lanes * stride);
    }
  });
}

[[gnu::flatten]] void restore_wide(const std::byte* planes, std::size_t count, std::size_t stride,
                                   std::byte* elements) {
  for_each_tile(stride, [&](std::size_t plane) {
    for_each_tile(count, [&](std::size_t first) {
      const auto tile = TileOf<lanes>::load(planes + plane * count + first, count, lanes);
      tile.interleaved().store(elements + first * stride + plane, stride);
    });
  });
}

}  // namespace

void restore(const std::byte* planes, std::size_t count, std::size_t stride, std::byte* elements) {
  if (count < lanes || stride < 2) {
    restore_portable(planes, count, stride, elements);
  } else if (stride == 2) {
    restore_packed<2>(planes, count, elements);
  } else if (stride == 4) {
    restore_packed<4>(planes, count, elements);
  } else if (stride == 8) {
    restore_packed<8>(planes, count, elements);
  } else if (stride < lanes) {
    restore_narrow(planes, count, stride, elements);
  } else {
    restore_wide(planes, count, stride, elements);
  }
}
#else
void restore(const std::byte* planes, std::size_t count, std::size_t stride, std::byte* elements) {
  restore_portable(planes, count, stride, elements);
}
#endif

}  // namespace worldbake::detail
