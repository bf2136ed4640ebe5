#pragma once

#include <string>

#include "baker/input/tree/tree.hpp"

namespace worldbake::baker {

/// A node of a YAML file as compact JSON, with its keys sorted. No schema says what its scalars
/// are, so each is a number or a bool if it looks like one and has no quotes, and otherwise a
/// string.
std::string yaml_as_json(Node node);

}  // namespace worldbake::baker
