#pragma once

#include <string>

#include "baker/cooking/mesh/geometry.hpp"
#include "baker/landscape/terrain/terrain.hpp"

// An `origin` here must be whole numbers. Vertices are then rounded in such a way that the two
// patches at an edge agree on it to the last bit, whatever their origins.
namespace worldbake::baker {

/// Where a sample of a patch is in its level.
Vector position_of_sample(const Patch& patch, std::uint32_t column, std::uint32_t row);

/// The cooked mesh of a patch, with its levels of detail. Throws Uncookable.
std::string cook_patch_mesh(const Patch& patch, const Vector& origin, Id material,
                            GeometryBudget& budget);

/// Adds to `part` the simplest level that is within `tolerance`, with its colours in its vertices.
void add_patch_likeness(const Patch& patch, double tolerance, const Vector& origin, MeshPart& part,
                        GeometryBudget& budget);

}  // namespace worldbake::baker
