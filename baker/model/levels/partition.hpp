#pragma once

#include "baker/model/levels/level.hpp"
#include "baker/model/objects/object_index.hpp"

namespace worldbake::baker {

/// The layer of that name, or null. If the level does not declare it, that is reported.
const Layer* find_layer(const Mention& name, const Level& level, Diagnostics& diagnostics);

/// Reports a streamed layer that has objects, if its level may not stream.
void check_layer_may_stream(const Level& level, const Layer& layer, Diagnostics& diagnostics);

/// The name of the chunk for a cell of a layer, or for the layer if it has no cells.
std::string name_of_chunk(const Layer& layer, const CellIndex& cell);

/// Returns the chunk for a cell of a layer, and adds it if the level lacks it. A layer with no
/// cells has one chunk.
Chunk& chunk_of_cell(Level& level, const Layer& layer, const CellIndex& cell);

/// Puts each of a level's objects in its chunk, unless the profile leaves it out, and works out
/// which chunks are streamed.
void partition(Level& level, const ObjectIndex& index, Up up, Diagnostics& diagnostics);

}  // namespace worldbake::baker
