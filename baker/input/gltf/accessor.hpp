#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "baker/input/gltf/file.hpp"

// These functions read the numbers of the accessor that `index` names, whether it is interleaved,
// sparse or normalised. If the accessor claims more than the file holds, they throw a Damage before
// they allocate.
namespace worldbake::baker::gltf {

struct Floats {
  std::size_t width = 1;  ///< 1 for SCALAR, up to 4 for VEC4.
  /// The values are stored element by element, and are not checked to be finite.
  std::vector<float> values;

  std::size_t count() const { return values.size() / width; }
};

Floats read_floats(const File& file, Node index);

/// Reads an accessor of indices. They are not checked against any count of vertices.
std::vector<std::uint32_t> read_indices(const File& file, Node index);

}  // namespace worldbake::baker::gltf
