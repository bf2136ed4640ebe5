#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

// zstd finds little in a mesh's numbers themselves, and much in their differences.
//
// In a mesh that is ordered for drawing, nearly every index is either the next new vertex or one of
// the last few, so indices become distances from that next vertex. On a smooth surface each vertex
// is near the last, so each of its bytes becomes a step from the same byte of the last. Either
// way the result is stored as *planes*, each of which has one byte of every element. The arithmetic
// wraps, so any numbers come back exactly.
namespace worldbake::detail {

/// What was done to a frame's bytes before they were compressed. For vertices it is their stride.
enum class FrameFilter : std::uint8_t {
  none,
  indices_u16,
  indices_u32,
  vertices_4 = 4,
  vertices_8 = 8,
  vertices_12 = 12,
  vertices_16 = 16,
};

/// The u32 before a frame has its size below this bit, and its filter from there up.
inline constexpr unsigned frame_filter_shift = 27;

constexpr bool is_for_vertices(FrameFilter filter) {
  return filter >= FrameFilter::vertices_4;
}

/// A filter other than `none`, which is not to be applied, needs as many bytes of `scratch` as it
/// is given. Undoing fails if it has too few, or if the filter is not known.
void apply_filter(FrameFilter filter, std::span<std::byte> bytes, std::span<std::byte> scratch);
[[nodiscard]] bool undo_filter(FrameFilter filter, std::span<std::byte> bytes,
                               std::span<std::byte> scratch);

}  // namespace worldbake::detail
