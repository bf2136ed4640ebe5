#pragma once

#include <string>

#include "baker/cooking/mesh/geometry.hpp"

namespace worldbake::baker {

/// Reads the faces of a Wavefront OBJ file, with a part for each material that `usemtl` names. No
/// other file is read. Throws Uncookable, with the line that is wrong.
///
/// tinyobjloader would take a number that it cannot read for zero, and say nothing.
Geometry read_obj(std::string file, GeometryBudget& budget);

}  // namespace worldbake::baker
