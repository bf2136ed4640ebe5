#pragma once

#include "baker/directory/level_tables.hpp"

namespace worldbake::baker {

/// Given a level's chunks, prefabs and links, adds its layers, cells and regions, and each chunk's
/// rank and bounds.
void add_streaming_tables(LevelTables& tables, Up up);

}  // namespace worldbake::baker
