#pragma once

#include "baker/base/diagnostics/diagnostics.hpp"
#include "baker/input/tree/tree.hpp"

namespace worldbake::baker::editors {

/// Fills `tree` with a document that declares the types whose names start with `wb.`.
void write_built_in_types(Tree& tree, Diagnostics& diagnostics);

}  // namespace worldbake::baker::editors
