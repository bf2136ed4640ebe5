#pragma once

#include <string>
#include <string_view>

#include "baker/source/tree.hpp"

// A parsed file as a cache entry. It lacks the file itself, which whoever asks has read.
namespace worldbake::baker {

std::string pack_tree(const Tree& tree, bool holds_only_objects);

/// What the entry was packed with, which is quick to tell.
bool holds_only_objects(std::string_view entry);

/// Fills a tree whose file is read. False, with the tree as it was, if the entry is not a sound
/// one.
bool unpack_tree(std::string_view entry, Tree& tree);

}  // namespace worldbake::baker
