#pragma once

#include <string>
#include <string_view>

#include "baker/input/tree/tree.hpp"

// A parsed file as a cache entry. It lacks the file itself, which only messages need.
namespace worldbake::baker {

std::string pack_tree(const Tree& tree, bool holds_only_objects);

/// What the entry was packed with, which is quick to tell.
bool holds_only_objects(std::string_view entry);

/// Fills all of a tree but its file. False, with the tree as it was, if the entry is not a sound
/// one for a file of that size.
bool unpack_tree(std::string_view entry, std::uint64_t file_size, Tree& tree);

}  // namespace worldbake::baker
