#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "formats/file/directory.hpp"

// The geometry of streaming. The runtime and the baker's proof both use it, so they cannot
// disagree.
namespace worldbake::detail {

/// Which of a point's three numbers lie along the ground.
using GroundAxes = std::array<std::size_t, 2>;

constexpr GroundAxes ground_axes(std::size_t up_axis) {
  return {0, up_axis == 2 ? std::size_t{1} : std::size_t{2}};
}

/// A cell or a region: the space in which a source wants some chunks.
struct Zone {
  /// Keeps a source that is on an edge inside, whichever way the arithmetic rounds.
  static constexpr double tolerance = 1e-9;

  Box core;
  /// A zone that has corners is that polygon, and not the whole core.
  std::span<const Corner> corners;
  double want_distance = 0;
  double keep_distance = 0;
  std::span<const std::uint32_t> chunks;
  const OverhangRecord* overhang = nullptr;

  /// The distance from the core, or from the polygon. Inside a polygon it is negative.
  double distance_to(const Point& point, GroundAxes ground) const;

  bool wants_at(double distance) const { return distance <= want_distance + tolerance; }
  bool keeps_at(double distance) const { return distance <= keep_distance + tolerance; }
};

/// The zone of a cell. For a layer with no cell size, it is all of space.
Zone zone_of(const LayerRecord& layer, const CellRecord& cell, GroundAxes ground);
Zone zone_of(const RegionRecord& region, const Directory& directory);

Box all_of_space();

/// The distance is zero if the boxes touch.
double distance_between(const Box& one, const Box& other);

}  // namespace worldbake::detail
