#pragma once

#include <array>
#include <cstdint>

#include "baker/cooking/mesh/geometry.hpp"

// Turns a mesh's attributes into the small integers that a GPU reads directly. A grid's step is a
// power of two, and its origin a multiple of that. So round numbers stay exact, and the pieces of a
// kit that meet at round numbers still meet.
namespace worldbake::baker {

/// Chooses grids that are at least as fine as gltfpack's by default, which have 14 bits for
/// positions and 12 for UVs, and moves every position onto its grid. Throws Uncookable.
MeshGrids quantize(Geometry& geometry);

QuantizedPosition quantized(Vec3 position, const PositionGrid& grid);
QuantizedUv quantized(Vec2 uv, const UvGrid& grid);
QuantizedDirection quantized(Vec4 direction);

/// A vertex's weights, which add up to exactly 255.
std::array<std::uint8_t, 4 * detail::most_joint_sets> quantized_weights(const Deformation& of);

}  // namespace worldbake::baker
