#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "formats/streaming/boxes.hpp"

namespace worldbake::baker {

/// The centre of a box. It is zero along an axis on which the box is infinite.
detail::Point centre_of(const detail::Box& box);

/// The axis along which a finite box is longest. Of equal ones it gives the first.
std::size_t longest_axis(const detail::Box& box);

/// Answers how zones, with their margins, lie among the boxes of a search through space.
class ZoneBoxes {
 public:
  ZoneBoxes(std::span<const detail::Zone> zones, detail::GroundAxes ground);

  /// A finite box to search in. For any point outside it, some point inside it is in the same zones
  /// or more. The level must have at least one zone.
  detail::Box whole() const;

  /// Whether the runtime could find any point of the box to be in the zone. It may err towards
  /// true.
  bool touches(std::uint32_t index, const detail::Box& box) const;

  /// Splits a box into two that tell those zones apart better. It gives nothing if no split could.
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
  std::vector<detail::Box> reaches_;  ///< Each zone lies strictly inside its box here.
};

}  // namespace worldbake::baker
