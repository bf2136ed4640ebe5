#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "worldbake/detail/bytes.hpp"
#include "worldbake/values/id.hpp"
#include "worldbake/values/resource_formats.hpp"

namespace worldbake::detail {

inline constexpr std::array<std::string_view, 5> track_property_names{"translation", "rotation",
                                                                      "scale", "weights", "other"};

/// How many numbers each value of a property has, or zero if that varies.
constexpr std::uint32_t width_of(TrackProperty property) {
  constexpr std::array<std::uint32_t, 5> widths{3, 4, 3, 0, 0};
  return widths[static_cast<std::size_t>(property)];
}

struct TrackRecord {
  Id node;
  Range target;  ///< In the animation's text.
  Range times;   ///< In the animation's numbers. Tracks may share their times.
  std::uint32_t first_value = 0;
  std::uint16_t width = 0;
  TrackProperty property = TrackProperty::translation;
  Interpolation interpolation = Interpolation::linear;

  /// The key of a cubic spline has a tangent on each side of its value.
  std::uint32_t numbers_in_key() const {
    return width * (interpolation == Interpolation::cubic_spline ? 3U : 1U);
  }
};

/// Starts a cooked animation. After it come its tracks, the numbers of their keys, and its
/// text.
struct alignas(8) AnimationHeader {
  std::array<char, 4> tag{'W', 'B', 'A', 'N'};
  float duration = 0;
  std::uint32_t track_count = 0;
  std::uint32_t number_count = 0;
  std::uint32_t text_size = 0;
  std::uint32_t reserved = 0;
  Range name;

  std::uint64_t numbers_offset() const {
    return sizeof(AnimationHeader) + std::uint64_t{track_count} * sizeof(TrackRecord);
  }

  std::uint64_t text_offset() const {
    return numbers_offset() + std::uint64_t{number_count} * sizeof(float);
  }

  std::uint64_t total_size() const { return text_offset() + text_size; }
};

static_assert(sizeof(TrackRecord) == 32 && sizeof(AnimationHeader) == 32);

}  // namespace worldbake::detail
