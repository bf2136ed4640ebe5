#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "formats/streaming/zone.hpp"

namespace worldbake::detail {

inline Box grown(Box box, double distance) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    box.min[axis] -= distance;
    box.max[axis] += distance;
  }
  return box;
}

inline Box joined(Box one, const Box& other) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    one.min[axis] = std::min(one.min[axis], other.min[axis]);
    one.max[axis] = std::max(one.max[axis], other.max[axis]);
  }
  return one;
}

/// A distance far greater than any rounding error in measuring to these zones.
inline double slack_for(std::span<const Zone> zones) {
  double largest = 0;
  for (const Zone& zone : zones) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const double extent = std::max(-zone.core.min[axis], zone.core.max[axis]);
      largest = std::max(largest, std::isfinite(extent) ? extent + zone.keep_distance : 0);
    }
  }
  constexpr double relative_rounding = 1e-14;  // This is some fifty times that of one operation.
  constexpr double least_slack = 1000 * Zone::tolerance;
  return least_slack + relative_rounding * largest;
}

/// A box that holds every point at which a region keeps its chunks loaded.
inline Box reach_of_region(const Box& core, double radius, double unload_margin) {
  const Zone zone{core, {}, radius, radius + unload_margin, {}};
  return grown(core, zone.keep_distance + slack_for({&zone, 1}));
}

}  // namespace worldbake::detail
