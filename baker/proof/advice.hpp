#pragma once

#include "baker/base/diagnostics/diagnostics.hpp"
#include "baker/budget/demand.hpp"
#include "baker/directory/level_tables.hpp"

// Warnings about levels that work, but stream badly.
namespace worldbake::baker {

/// Warns if the hard refs of one chunk, or of those that are not streamed, lead to much of a level.
void warn_of_dragging_refs(const LevelTables& level, Demand& demand, Diagnostics& diagnostics);

/// Warns of each layer, and of the declared chunks, if they are many and mostly tiny.
void warn_of_tiny_chunks(const LevelTables& level, Diagnostics& diagnostics);

}  // namespace worldbake::baker
