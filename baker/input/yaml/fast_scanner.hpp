#pragma once

#include "baker/input/tree/tree.hpp"

namespace worldbake::baker {

/// As `read_yaml`, many times as fast, for plain YAML that has no mistake: block and flow
/// collections, comments, and plain and quoted scalars. Lists of objects go on shelves.
///
/// For any other text it gives false, and leaves the tree as it was.
bool scan_yaml(Tree& tree);

}  // namespace worldbake::baker
