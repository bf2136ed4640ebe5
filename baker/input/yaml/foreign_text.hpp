#pragma once

#include <optional>
#include <string_view>

#include "baker/input/yaml/mistake.hpp"

namespace worldbake::baker::yaml {

/// Looks for what other tools leave in a file: merge conflict markers, Markdown code fences, stray
/// directives, and no-break spaces in place of real ones. These can parse as valid YAML, so ask
/// before parsing.
std::optional<Mistake> find_foreign_text(std::string_view text);

}  // namespace worldbake::baker::yaml
