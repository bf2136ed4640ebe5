#pragma once

// The key `on`, which makes an object's height count from a terrain's surface.

#include "baker/model/levels/level.hpp"

namespace worldbake::baker {

/// The terrain that is named by an `on`, or null. If the level has none of that name, that is
/// reported.
const HeightField* find_ground(const Mention& name, const Level& level, Diagnostics& diagnostics);

/// The height of the surface under a place. If there is none, that is reported at `where`.
double ground_height(const HeightField& ground, const GroundPoint& place, Location where,
                     Diagnostics& diagnostics);

/// Moves an object that has an `on` to its height, given where it would be without that. `local`
/// is its transform as it is written.
WorldTransform grounded(const WorldTransform& placed, const Transform& local,
                        const PackedObject& object, const Level& level, Diagnostics& diagnostics);

}  // namespace worldbake::baker
