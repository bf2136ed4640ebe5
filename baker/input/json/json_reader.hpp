#pragma once

#include "baker/input/tree/tree.hpp"

// Reads the JSON that editors and exporters write. JSON that people write is read as YAML.
namespace worldbake::baker {

/// Parses `tree.file.text` into one document, or throws a Damage. Numbers keep their text. A key
/// may repeat; as in the editors, the last one counts.
void read_json(Tree& tree);

/// Whether a node of such a tree was written in quotes.
bool is_json_string(Node node);

/// Whether a node of such a tree is `true` or `false`.
bool is_json_bool(Node node);

}  // namespace worldbake::baker
