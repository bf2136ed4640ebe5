#pragma once

#include <string>

#include "baker/cooking/mesh/geometry.hpp"

namespace worldbake::baker {

/// Lays geometry out as a cooked mesh, one part after another. Throws Uncookable.
std::string write_mesh(const Geometry& geometry);

}  // namespace worldbake::baker
