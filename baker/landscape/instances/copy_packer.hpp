#pragma once

#include <string>
#include <vector>

#include "baker/base/geometry/transform.hpp"
#include "formats/landscape/packed_copies.hpp"

namespace worldbake::baker {

/// Gathers the copies of one cell, and packs them as formats/landscape/packed_copies.hpp reads
/// them.
class CopyPacker {
 public:
  /// The header must give the cell, the up axis, and whether the copies are listed.
  CopyPacker(const detail::CopiesHeader& header, std::size_t most_copies) : header_(header) {
    rows_.reserve(most_copies);
  }

  /// Chooses how heights are stored, given the least and the most that any copy can have. The step
  /// is the least power of two times `finest_step` that can count from one to the other.
  void fit_heights(double least, double most, double finest_step);

  GroundPoint ground_at(const std::array<std::uint32_t, 2>& steps) const {
    return {header_.corner[0] + header_.step * steps[0],
            header_.corner[1] + header_.step * steps[1]};
  }

  /// `steps` is the copy's place in the cell, and `height` must be among those that were fitted.
  void add(const std::array<std::uint32_t, 2>& steps, double height, const Rotation& rotation,
           unsigned rotation_bits, const Vector& scale, std::uint32_t number);

  /// Takes a copy as it is, from copies that have the same header.
  void add(const detail::PackedCopies& from, std::size_t index);

  /// Numbers the copies that share a place on the ground, from the lowest up. It gives the most
  /// that share one.
  std::size_t number_by_height();

  /// Gives no bytes if there are no copies.
  std::string pack();

 private:
  void measure_scales();

  detail::CopiesHeader header_;
  std::vector<detail::CopyRow> rows_;
};

}  // namespace worldbake::baker
