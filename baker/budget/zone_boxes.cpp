#include "baker/budget/zone_boxes.hpp"

#include <algorithm>
#include <cmath>

namespace worldbake::baker {

using detail::Box;
using detail::Point;
using detail::Zone;

Point centre_of(const Box& box) {
  Point centre{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    centre[axis] = std::isfinite(box.min[axis]) ? (box.min[axis] + box.max[axis]) / 2 : 0;
  }
  return centre;
}

std::size_t longest_axis(const Box& box) {
  constexpr std::array<std::size_t, 3> axes{0, 1, 2};
  return std::ranges::max(axes, {},
                          [&](std::size_t axis) { return box.max[axis] - box.min[axis]; });
}

ZoneBoxes::ZoneBoxes(std::span<const Zone> zones, detail::GroundAxes ground)
    : zones_(zones), ground_(ground), slack_(slack_for(zones)) {
  for (const Zone& zone : zones) {
    reaches_.push_back(grown(zone.core, zone.keep_distance + slack_));
  }
}

Box ZoneBoxes::whole() const {
  Box whole;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    bool is_first = true;
    for (const Box& reach : reaches_) {
      if (std::isfinite(reach.min[axis])) {
        whole.min[axis] = is_first ? reach.min[axis] : std::min(whole.min[axis], reach.min[axis]);
        whole.max[axis] = is_first ? reach.max[axis] : std::max(whole.max[axis], reach.max[axis]);
        is_first = false;
      }
    }
  }
  return whole;
}

double ZoneBoxes::ground_radius(const Box& box) const {
  const double width = box.max[ground_[0]] - box.min[ground_[0]];
  const double depth = box.max[ground_[1]] - box.min[ground_[1]];
  return std::sqrt(width * width + depth * depth) / 2;
}

bool ZoneBoxes::touches(std::uint32_t index, const Box& box) const {
  const Box& reach = reaches_[index];
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (reach.min[axis] >= box.max[axis] || reach.max[axis] <= box.min[axis]) {
      return false;
    }
  }
  const Zone& zone = zones_[index];
  const double least = zone.corners.empty()
                           ? distance_between(zone.core, box)
                           : zone.distance_to(centre_of(box), ground_) - ground_radius(box);
  return least <= zone.keep_distance + slack_;
}

bool ZoneBoxes::covers(const Zone& zone, const Box& box) const {
  if (!zone.corners.empty()) {
    return zone.distance_to(centre_of(box), ground_) + ground_radius(box) <= zone.keep_distance;
  }
  Point farthest{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const bool is_low = zone.core.min[axis] - box.min[axis] > box.max[axis] - zone.core.max[axis];
    farthest[axis] = is_low ? box.min[axis] : box.max[axis];
  }
  return zone.distance_to(farthest, ground_) <= zone.keep_distance;
}

std::optional<std::pair<Box, Box>> ZoneBoxes::split(const Box& box,
                                                    std::span<const std::uint32_t> zones) const {
  Cut cut = cut_at_an_edge(box, zones);
  if (cut.smaller_part == 0) {
    cut = cut_in_the_middle(box, zones);
  }
  if (cut.smaller_part == 0) {
    return std::nullopt;
  }
  std::pair halves(box, box);
  halves.first.max[cut.axis] = halves.second.min[cut.axis] = cut.at;
  return halves;
}

// Cuts a box at the edge of a zone. Halving alone would take ever more boxes to separate two zones
// that nearly meet along a wide face.
ZoneBoxes::Cut ZoneBoxes::cut_at_an_edge(const Box& box,
                                         std::span<const std::uint32_t> zones) const {
  Cut best;
  for (const std::uint32_t zone : zones) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      for (const double edge : {reaches_[zone].min[axis], reaches_[zone].max[axis]}) {
        const double smaller_part = std::min(edge - box.min[axis], box.max[axis] - edge);
        if (smaller_part > best.smaller_part) {
          best = {axis, edge, smaller_part};
        }
      }
    }
  }
  return best;
}

ZoneBoxes::Cut ZoneBoxes::cut_in_the_middle(const Box& box,
                                            std::span<const std::uint32_t> zones) const {
  Cut best;
  for (const std::uint32_t index : zones) {
    const Zone& zone = zones_[index];
    if (covers(zone, box)) {
      continue;
    }
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const bool matters = box.min[axis] < zone.core.min[axis] ||
                           box.max[axis] > zone.core.max[axis] ||
                           (!zone.corners.empty() && std::isfinite(zone.core.min[axis]));
      const double half = (box.max[axis] - box.min[axis]) / 2;
      if (matters && half > std::max(best.smaller_part, 2 * slack_)) {
        best = {axis, box.min[axis] + half, half};
      }
    }
  }
  return best;
}

}  // namespace worldbake::baker
