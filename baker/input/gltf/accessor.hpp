#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "baker/base/geometry/transform.hpp"
#include "baker/input/gltf/file.hpp"

// These functions read the numbers of the accessor that `index` names, whether it is interleaved,
// sparse or normalised. If the accessor claims more than the file holds, they throw a Damage before
// they allocate.
namespace worldbake::baker::gltf {

struct Floats {
  std::size_t width = 1;  ///< 1 for SCALAR, up to 4 for VEC4, and 16 for MAT4.
  /// The values are stored element by element, and are not checked to be finite.
  std::vector<float> values;

  std::size_t count() const { return values.size() / width; }
};

Floats read_floats(const File& file, Node index);

/// Reads an accessor whose elements must have `width` numbers, all finite. `what` names it.
Floats read_finite_floats(const File& file, Node index, std::string_view what, std::size_t width);

bool holds_integers(const Record& accessor);

/// The least and the greatest of each number of an accessor of three. They are taken from its `min`
/// and `max` if it has those.
std::array<Vector, 2> read_extremes(const File& file, Node index);

/// Reads an accessor of indices. They are not checked against any count of vertices.
std::vector<std::uint32_t> read_indices(const File& file, Node index);

}  // namespace worldbake::baker::gltf
