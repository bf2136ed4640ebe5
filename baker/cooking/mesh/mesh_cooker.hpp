#pragma once

#include <string>

#include "baker/cooking/common/cook_options.hpp"
#include "baker/cooking/mesh/geometry.hpp"

namespace worldbake::baker {

/// Turns geometry into a cooked mesh. Throws Uncookable.
std::string cook_mesh(Geometry geometry, const MeshOptions& options, GeometryBudget& budget);

}  // namespace worldbake::baker
