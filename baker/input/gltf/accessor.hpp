#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "baker/input/gltf/file.hpp"

// The numbers of the accessor that `index` names, whether interleaved, sparse or normalised.
// Each throws a Damage, before it allocates, if the accessor claims more than the file holds.
namespace worldbake::baker::gltf {

struct Floats {
  std::size_t width = 1;      ///< 1 for SCALAR, up to 4 for VEC4.
  std::vector<float> values;  ///< Element by element. They are not checked to be finite.

  std::size_t count() const { return values.size() / width; }
};

Floats read_floats(const File& file, Node index);

/// They are not checked against any count of vertices.
std::vector<std::uint32_t> read_indices(const File& file, Node index);

}  // namespace worldbake::baker::gltf
