#pragma once

#include <string_view>

#include "baker/base/diagnostics/diagnostics.hpp"
#include "baker/input/tree/tree.hpp"

namespace worldbake::baker {

/// Parses `tree.file.text` as YAML or JSON and fills the rest of `tree`.
///
/// Mistakes go to `diagnostics`. Returns false if the file could not be understood as a whole, in
/// which case `tree` has no documents. After a mistake that spoils nothing else, such as a
/// duplicate key, it returns true, so that later stages can report theirs too.
bool read_yaml(Tree& tree, Diagnostics& diagnostics);

/// Reads YAML that is part of the baker, such as the declarations of its own types.
void read_built_in_yaml(std::string_view text, Tree& tree, Diagnostics& diagnostics);

/// Does what `read_yaml` does, many times as fast, for common YAML that has no mistake. That is
/// block and flow collections, comments, plain, quoted and block scalars, anchors, merge keys and
/// `!replace`. Lists of objects become PackedItems.
///
/// For any other text, this returns false and leaves the tree as it was.
bool scan_yaml(Tree& tree);

}  // namespace worldbake::baker
