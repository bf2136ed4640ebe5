#pragma once

#include "baker/editors/content/patch_cutter.hpp"
#include "baker/input/json/record.hpp"

namespace worldbake::baker::editors::ldtk {

/// Gives `layer` its cell size, and the patches of its tiles and its IntGrid. Throws a Damage.
void read_cells(const Record& record, MapLayer& layer, BlockCount& blocks);

}  // namespace worldbake::baker::editors::ldtk
