#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "baker/input/gltf/accessor.hpp"

namespace worldbake::baker::gltf {

struct DracoPrimitive {
  std::vector<std::uint32_t> indices;  ///< There are three for each triangle.
  /// The key is such as `POSITION`. Any attribute that is not here is in its accessor.
  std::map<std::string_view, Floats> attributes;
};

/// Decodes a primitive that Draco has compressed. It gives nothing for any other, nor for one that
/// also has its geometry uncompressed. Throws a Damage.
std::optional<DracoPrimitive> decode_draco(const File& file, const Record& primitive);

}  // namespace worldbake::baker::gltf
