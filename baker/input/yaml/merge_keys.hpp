#pragma once

#include <cstddef>
#include <span>

#include "baker/base/diagnostics/diagnostics.hpp"
#include "baker/input/tree/tree.hpp"

namespace worldbake::baker::yaml {

/// Resolves the merge keys of the document whose records start at `first_record`.
///
/// `mappings` are those that have one, in the order in which they ended; it is their last entry.
/// Each gets new entries: its own, then those that it lacks from each merged mapping in turn.
void resolve_merge_keys(Tree& tree, std::size_t first_record, std::span<const NodeRecord> mappings,
                        Diagnostics& diagnostics);

}  // namespace worldbake::baker::yaml
