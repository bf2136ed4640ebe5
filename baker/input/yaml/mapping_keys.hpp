#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "baker/base/diagnostics/diagnostics.hpp"
#include "baker/input/tree/tree.hpp"

namespace worldbake::baker::yaml {

/// A scalar's text, which is valid until `tree.scalars` grows.
inline std::string_view text_of(const Tree& tree, const NodeRecord& scalar) {
  return {tree.scalars.data() + scalar.first, scalar.size};
}

/// Reports a key that is not a scalar.
void report_bad_key(const Tree& tree, const NodeRecord& key, Diagnostics& diagnostics);

/// Appends `children`, which alternate key and value, to `tree.records`. An entry whose key is not
/// a scalar is left out. So is one whose key came before, and that is reported.
void append_unique_entries(Tree& tree, std::span<const NodeRecord> children,
                           Diagnostics& diagnostics);

/// Resolves the merge keys of the document whose records start at `first_record`.
///
/// `mappings` are the mappings that have a merge key, in the order in which they ended. The merge
/// key is the last entry of each. Each mapping gets new entries: its own, and then those that it
/// lacks from each merged mapping in turn.
void resolve_merge_keys(Tree& tree, std::size_t first_record, std::span<const NodeRecord> mappings,
                        Diagnostics& diagnostics);

}  // namespace worldbake::baker::yaml
