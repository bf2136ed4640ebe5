#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "worldbake/detail/bytes.hpp"

// In a mesh that is ordered for drawing, nearly every index is either the next new vertex or one of
// the last few. zstd finds little in the indices themselves, and much in their distances from that
// next vertex: those shrink to a seventh. The arithmetic wraps, so any numbers come back exactly.
namespace worldbake::detail {

/// What was done to a frame's bytes before they were compressed.
enum class FrameFilter : std::uint8_t { none, indices_u16, indices_u32 };

/// The u32 before a frame has its size below this bit, and its filter from there up.
inline constexpr unsigned frame_filter_shift = 30;

enum class FilterWay : std::uint8_t { apply, undo };

template <class Index, FilterWay Way>
void filter_indices(std::span<std::byte> bytes) {
  Index next = 0;
  for (std::size_t at = 0; at + sizeof(Index) <= bytes.size(); at += sizeof(Index)) {
    const auto given = load<Index>(&bytes[at]);
    const auto made = static_cast<Index>(next - given);
    store(&bytes[at], made);
    const Index distance = Way == FilterWay::apply ? made : given;
    const bool is_new = static_cast<std::make_signed_t<Index>>(distance) <= 0;
    next = static_cast<Index>(next + (static_cast<Index>(1U - distance) & (0U - is_new)));
  }
}

/// Returns false for a filter that is not known.
template <FilterWay Way>
bool filter_frame(FrameFilter filter, std::span<std::byte> bytes) {
  if (filter == FrameFilter::indices_u16) {
    filter_indices<std::uint16_t, Way>(bytes);
  } else if (filter == FrameFilter::indices_u32) {
    filter_indices<std::uint32_t, Way>(bytes);
  }
  return filter <= FrameFilter::indices_u32;
}

}  // namespace worldbake::detail
