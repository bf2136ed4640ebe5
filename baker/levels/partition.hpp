#pragma once

#include "baker/levels/level.hpp"
#include "baker/objects/object_index.hpp"

namespace worldbake::baker {

/// Puts each of a level's objects in its chunk, and works out which chunks are streamed.
void partition(Level& level, const ObjectIndex& index, Up up, Diagnostics& diagnostics);

}  // namespace worldbake::baker
