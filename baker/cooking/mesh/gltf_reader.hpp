#pragma once

#include <cstdint>
#include <optional>

#include "baker/cooking/mesh/geometry.hpp"
#include "baker/input/gltf/file.hpp"

namespace worldbake::baker {

/// The mesh with that number, with a part for each primitive. With no number, the whole scene in
/// its own space, with a part for each material's name. Throws a Damage or Uncookable.
Geometry read_gltf(const gltf::File& file, std::optional<std::uint32_t> number,
                   GeometryBudget& budget);

}  // namespace worldbake::baker
