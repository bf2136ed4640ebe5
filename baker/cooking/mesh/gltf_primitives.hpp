#pragma once

#include "baker/cooking/mesh/geometry.hpp"
#include "baker/input/gltf/file.hpp"

namespace worldbake::baker {

/// A part for each primitive of one of a file's meshes. Those of points or lines are empty. Throws
/// a Damage or Uncookable.
Geometry read_gltf_primitives(const gltf::File& file, const Record& mesh, GeometryBudget& budget);

}  // namespace worldbake::baker
