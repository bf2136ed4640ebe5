#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "baker/base/geometry/transform.hpp"
#include "formats/landscape/height_grid.hpp"

namespace worldbake::baker {

/// The surface of a terrain, where it lies in its level.
struct HeightField {
  /// Row by row. There are none if the terrain is wrong, for a reason already reported.
  std::vector<std::uint16_t> samples;
  std::array<std::uint32_t, 2> counts{};  ///< The columns and the rows.
  GroundPoint corner{};
  GroundPoint step{};
  double lowest = 0;       ///< The height of a sample of zero.
  double height_step = 0;  ///< How much higher a sample is for being one more.

  struct Spot {
    double height = 0;
    GroundPoint slope{};  ///< The rise for each unit along the two ground axes.
  };

  detail::HeightGrid grid() const { return {samples, counts[0], counts[1]}; }
  double height_of(double sample) const { return lowest + height_step * sample; }

  /// Gives nothing for a place that is off the terrain.
  std::optional<Spot> spot_at(const GroundPoint& place) const {
    constexpr double edge_tolerance = 1e-6;
    const double column = (place[0] - corner[0]) / step[0];
    const double row = (place[1] - corner[1]) / step[1];
    const double on_column = std::clamp(column, 0.0, counts[0] - 1.0);
    const double on_row = std::clamp(row, 0.0, counts[1] - 1.0);
    if (!(std::abs(column - on_column) + std::abs(row - on_row) <= edge_tolerance)) {
      return std::nullopt;
    }
    const auto [sample, rise] = grid().spot_at(on_column, on_row);
    return Spot{height_of(sample),
                {rise[0] * height_step / step[0], rise[1] * height_step / step[1]}};
  }
};

}  // namespace worldbake::baker
