#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "baker/input/tree/tree.hpp"

namespace worldbake::baker {

/// A node and all that is in it, with no places. Unlike a tree in the cache, this form is stored by
/// users, and so never changes.
std::string store_nodes(Node node);

/// Adds stored nodes to a tree as a document, all at the start of its file. It gives nothing if the
/// bytes are damaged.
std::optional<Node> restore_nodes(std::string_view stored, Tree& tree);

}  // namespace worldbake::baker
