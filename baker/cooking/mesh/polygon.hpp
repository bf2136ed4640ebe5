#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "worldbake/values/math.hpp"

namespace worldbake::baker {

/// Cuts a polygon of three or more corners, convex or not, into triangles that turn the same way.
/// Gives three places in `corners` for each. A strictly convex one is a fan from its first corner.
std::vector<std::size_t> triangulate(std::span<const Vec3> corners);

}  // namespace worldbake::baker
