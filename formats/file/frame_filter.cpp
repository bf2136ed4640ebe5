#include "formats/file/frame_filter.hpp"

#include <algorithm>
#include <type_traits>

#include "worldbake/detail/bytes.hpp"

namespace worldbake::detail {
namespace {

constexpr std::size_t word_bytes = sizeof(std::uint32_t);

/// The next new vertex, after an index that lay `distance` before the last such.
template <class Index>
Index advanced(Index next, Index distance) {
  const bool is_new = static_cast<std::make_signed_t<Index>>(distance) <= 0;
  return static_cast<Index>(next + (static_cast<Index>(1U - distance) & (0U - is_new)));
}

template <class Index>
void split_indices(Bytes indices, std::size_t /*stride*/, std::byte* planes) {
  const std::size_t count = indices.size() / sizeof(Index);
  Index next = 0;
  for (std::size_t at = 0; at < count; ++at) {
    const auto distance = static_cast<Index>(next - load<Index>(&indices[at * sizeof(Index)]));
    for (std::size_t plane = 0; plane < sizeof(Index); ++plane) {
      planes[plane * count + at] = static_cast<std::byte>(distance >> (8 * plane));
    }
    next = advanced(next, distance);
  }
}

template <class Index>
void join_indices(Bytes planes, std::size_t /*stride*/, std::byte* indices) {
  const std::size_t count = planes.size() / sizeof(Index);
  Index next = 0;
  for (std::size_t at = 0; at < count; ++at) {
    const auto byte = [&](std::size_t plane) {
      return std::to_integer<std::uint32_t>(planes[plane * count + at]) << (8 * plane);
    };
    const auto distance =
        static_cast<Index>(byte(0) | byte(1) | (sizeof(Index) == 4 ? byte(2) | byte(3) : 0));
    store(indices + at * sizeof(Index), static_cast<Index>(next - distance));
    next = advanced(next, distance);
  }
}

void split_vertices(Bytes vertices, std::size_t stride, std::byte* planes) {
  const std::size_t count = vertices.size() / stride;
  for (std::size_t plane = 0; plane < stride; ++plane) {
    std::uint8_t last = 0;
    for (std::size_t index = 0; index < count; ++index) {
      const auto byte = load<std::uint8_t>(&vertices[index * stride + plane]);
      store(planes++, static_cast<std::uint8_t>(byte - last));
      last = byte;
    }
  }
}

// Four planes make one word of each vertex. The sum of each byte has a 16-bit field of its own, so
// that no carry crosses to the next.
void join_vertices(Bytes planes, std::size_t stride, std::byte* vertices) {
  constexpr std::uint32_t fields = 0x00FF'00FF;
  const std::size_t count = planes.size() / stride;
  for (std::size_t at = 0; at < stride; at += word_bytes) {
    const auto* steps = reinterpret_cast<const std::uint8_t*>(planes.data() + at * count);
    std::uint32_t evens = 0;
    std::uint32_t odds = 0;
    for (std::size_t index = 0; index < count; ++index, ++steps) {
      evens = (evens + steps[0] + (std::uint32_t{steps[2 * count]} << 16U)) & fields;
      odds = (odds + steps[count] + (std::uint32_t{steps[3 * count]} << 16U)) & fields;
      store(vertices + index * stride + at, evens | odds << 8U);
    }
  }
}

using Conversion = void (*)(Bytes from, std::size_t stride, std::byte* to);

/// Bytes that are left over after the last whole element stay as they are.
void convert(Conversion conversion, FrameFilter filter, std::span<std::byte> bytes,
             std::span<std::byte> scratch) {
  std::copy_n(bytes.data(), bytes.size(), scratch.data());
  conversion(scratch.first(bytes.size()), static_cast<std::size_t>(filter), bytes.data());
}

}  // namespace

void apply_filter(FrameFilter filter, std::span<std::byte> bytes, std::span<std::byte> scratch) {
  convert(filter == FrameFilter::indices_u16   ? split_indices<std::uint16_t>
          : filter == FrameFilter::indices_u32 ? split_indices<std::uint32_t>
                                               : split_vertices,
          filter, bytes, scratch);
}

bool undo_filter(FrameFilter filter, std::span<std::byte> bytes, std::span<std::byte> scratch) {
  const bool is_known =
      filter <= FrameFilter::indices_u32 ||
      (filter <= FrameFilter::vertices_16 && static_cast<std::size_t>(filter) % word_bytes == 0);
  if (filter == FrameFilter::none || !is_known || scratch.size() < bytes.size()) {
    return filter == FrameFilter::none;
  }
  convert(filter == FrameFilter::indices_u16   ? join_indices<std::uint16_t>
          : filter == FrameFilter::indices_u32 ? join_indices<std::uint32_t>
                                               : join_vertices,
          filter, bytes, scratch);
  return true;
}

}  // namespace worldbake::detail
