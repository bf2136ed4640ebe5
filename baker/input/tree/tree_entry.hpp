#pragma once

#include <string>
#include <string_view>

#include "baker/input/tree/tree.hpp"

// Stores a parsed file as a cache entry. The entry lacks the file's text, which only messages need.
namespace worldbake::baker {

std::string pack_tree(const Tree& tree, bool holds_only_objects);

/// Whether the entry was packed as a file that holds only objects. This does not unpack it.
bool holds_only_objects(std::string_view entry);

/// Fills all of a tree except its file. If the entry is not valid for a file of that size, this
/// returns false and leaves the tree as it was.
bool unpack_tree(std::string_view entry, std::uint64_t file_size, Tree& tree);

}  // namespace worldbake::baker
