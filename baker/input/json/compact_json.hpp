#pragma once

#include <string>
#include <string_view>

#include "baker/input/tree/tree.hpp"

namespace worldbake::baker {

/// A node of a tree that `read_json` made, written again with no white space.
std::string compact_json(Node node);

/// `text` in double quotes, with JSON's escapes.
std::string json_string(std::string_view text);

}  // namespace worldbake::baker
