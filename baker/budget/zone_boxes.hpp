#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "formats/streaming/zone.hpp"

namespace worldbake::baker {

/// Zero along an axis that has no ends.
detail::Point centre_of(const detail::Box& box);

detail::Box grown(detail::Box box, double distance);
detail::Box joined(detail::Box one, const detail::Box& other);

/// A distance far greater than any rounding error in measuring to these zones.
double slack_for(std::span<const detail::Zone> zones);

/// How zones, with their margins, lie among the boxes of a search through space.
class ZoneBoxes {
 public:
  ZoneBoxes(std::span<const detail::Zone> zones, detail::GroundAxes ground);

  /// Finite. For any point outside it, one inside is in the same zones or more. There must be a
  /// zone.
  detail::Box whole() const;

  /// True whenever the runtime could find a point of the box to be in the zone.
  bool touches(std::uint32_t index, const detail::Box& box) const;

  /// Two boxes that make up this one and tell those zones apart better. Nothing if none could.
  std::optional<std::pair<detail::Box, detail::Box>> split(
      const detail::Box& box, std::span<const std::uint32_t> zones) const;

 private:
  struct Cut {
    std::size_t axis = 0;
    double at = 0;
    double smaller_part = 0;
  };

  Cut cut_at_an_edge(const detail::Box& box, std::span<const std::uint32_t> zones) const;
  Cut cut_in_the_middle(const detail::Box& box, std::span<const std::uint32_t> zones) const;
  bool covers(const detail::Zone& zone, const detail::Box& box) const;
  double ground_radius(const detail::Box& box) const;

  std::span<const detail::Zone> zones_;
  detail::GroundAxes ground_;
  double slack_;
  std::vector<detail::Box> reaches_;  ///< Each zone is strictly inside its own.
};

}  // namespace worldbake::baker
