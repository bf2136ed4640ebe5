#pragma once

#include "baker/input/tree/tree.hpp"

namespace worldbake::baker::editors {

/// Makes messages about `file` name the object, tile, layer or node that they point into. `root` is
/// the file's document.
void name_things(SourceFile& file, Node root);

}  // namespace worldbake::baker::editors
