#pragma once

#include "baker/levels/level.hpp"
#include "baker/objects/object_index.hpp"
#include "baker/support/arena.hpp"

namespace worldbake::baker {

/// Turns the refs of a chunk's objects into ids, checks them, and notes in the chunk all that its
/// values name. Different chunks may be linked at once.
///
/// If the chunk is a prefab, `own` holds its objects. The changed values live in `arena`.
void link_chunk(Chunk& chunk, const ObjectIndex& world, const ObjectIndex* own, Arena& arena,
                Diagnostics& diagnostics);

}  // namespace worldbake::baker
