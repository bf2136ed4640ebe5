#pragma once

#include "baker/model/levels/level.hpp"
#include "baker/model/objects/object_index.hpp"

namespace worldbake::baker {

/// Reports the layer that an object or its prefab names, if the level does not declare it.
void check_layer_exists(const Object& object, const Level& level, Diagnostics& diagnostics);

/// The layer of an object that is in no declared chunk. If the object names a layer that the level
/// lacks, the result is `main`.
const Layer& layer_of(const Object& root, const Level& level);

/// Returns the chunk for a cell of a layer, and adds it if the level lacks it. A layer with no
/// cells has one chunk.
Chunk& chunk_of_cell(Level& level, const Layer& layer, const CellIndex& cell);

/// Puts each of a level's objects in its chunk, and works out which chunks are streamed.
void partition(Level& level, const ObjectIndex& index, Up up, Diagnostics& diagnostics);

}  // namespace worldbake::baker
