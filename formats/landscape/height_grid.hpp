#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace worldbake::detail {

/// The surface over a grid of 16-bit samples. The baker and the runtime both use this, so what was
/// dropped onto a terrain stands where a game finds the ground.
///
/// Each square is two flat triangles, which meet on the diagonal from its first corner to its last.
struct HeightGrid {
  std::span<const std::uint16_t> samples;  ///< Row by row.
  std::uint32_t columns = 0;               ///< This and `rows` are at least two.
  std::uint32_t rows = 0;

  /// The surface at one point, in the units of samples.
  struct Spot {
    double height = 0;
    std::array<double, 2> rise{};  ///< From one column to the next, and from one row to the next.
  };

  double at(std::size_t column, std::size_t row) const { return samples[row * columns + column]; }

  /// `column` and `row` may have fractions, and must be from zero to the last.
  Spot spot_at(double column, double row) const {
    const std::uint32_t left = std::min(static_cast<std::uint32_t>(column), columns - 2);
    const std::uint32_t top = std::min(static_cast<std::uint32_t>(row), rows - 2);
    const double across = column - left;
    const double down = row - top;
    const double first = at(left, top);
    const double last = at(left + 1, top + 1);
    // Which triangle it is cannot be predicted, so this has no branch.
    const std::uint32_t is_upper = across >= down ? 1 : 0;
    const double third = at(left + is_upper, top + 1 - is_upper);
    const std::array legs{third - first, last - third};
    const std::array rise{legs[1 - is_upper], legs[is_upper]};
    return {first + across * rise[0] + down * rise[1], rise};
  }
};

}  // namespace worldbake::detail
