#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "baker/cooking/mesh/geometry.hpp"

namespace worldbake::baker {

/// Some triangles over the vertices of a mesh, and about how far they stray from its own.
struct Simplified {
  std::vector<std::uint32_t> indices;
  float error = 0;
};

/// The fewest triangles that keep the shape of a mesh to within `error`, with no regard for its
/// other attributes.
Simplified simplify_shape(const MeshPart& part, float error);

/// Gives each part a level of detail for each share of its triangles.
void add_lods(Geometry& geometry, std::span<const float> shares, GeometryBudget& budget);

}  // namespace worldbake::baker
