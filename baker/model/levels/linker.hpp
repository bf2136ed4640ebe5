#pragma once

#include "baker/model/levels/open_chunk.hpp"

namespace worldbake::baker {

/// Turns the refs of a chunk's objects into ids, checks them, and notes all that its values name.
/// An object's relatives are looked up in `near`, which for a prefab holds its own objects.
void link_chunk(OpenChunk& chunk, const ObjectIndex& world, const ObjectIndex& near,
                Diagnostics& diagnostics);

}  // namespace worldbake::baker
