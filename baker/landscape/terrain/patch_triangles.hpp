#pragma once

// The triangles of a patch at any level of detail.
//
// A level cuts the patch into blocks of about `stride` squares a side. A block in the middle is two
// triangles. One at the patch's edge is a fan from its centre, which takes in every sample along
// that edge. So all levels have the same edge, and any two can lie side by side with no crack, with
// no skirts, and with nothing for a game to stitch.

#include <array>
#include <cstdint>
#include <vector>

#include "baker/landscape/terrain/terrain.hpp"

namespace worldbake::baker {

/// A column and a row of a patch.
using GridPoint = std::array<std::uint32_t, 2>;

/// Its corners turn from the columns' axis toward the rows'.
using GridTriangle = std::array<GridPoint, 3>;

/// Whether a patch is large enough for a level with this stride.
bool has_stride(const Patch& patch, std::uint32_t stride);

std::vector<GridTriangle> triangles_of(const Patch& patch, std::uint32_t stride);

/// How far the triangles are from the sample that they miss by the most.
double error_of(const Patch& patch, const std::vector<GridTriangle>& triangles);

}  // namespace worldbake::baker
