#pragma once

#include "baker/model/levels/level.hpp"
#include "baker/model/objects/object_index.hpp"

namespace worldbake::baker {

/// The layer of that name, or null. If the level does not declare it, that is reported.
const Layer* find_layer(const Mention& name, const Level& level, Diagnostics& diagnostics);

/// Puts each of a level's objects in its chunk, unless the profile leaves it out, and works out
/// which chunks are streamed.
void partition(Level& level, const ObjectIndex& index, Up up, const Workers& workers,
               Diagnostics& diagnostics);

}  // namespace worldbake::baker
