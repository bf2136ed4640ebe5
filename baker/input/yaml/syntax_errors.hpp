#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "baker/input/yaml/mistake.hpp"

// Messages for text that is not valid YAML. Each message says what is wrong, and how to put it
// right.
namespace worldbake::baker::yaml {

/// Finds the cause of yaml-cpp's `complaint` at `offset`. The cause often lies earlier in the text.
Mistake explain_complaint(std::string_view text, std::size_t offset, std::string_view complaint);

/// Explains text at `offset` that follows a complete document with no `---` between.
Mistake explain_hidden_document(std::string_view text, std::size_t offset);

/// Explains an entry of a mapping, starting at `offset`, that has no `:`.
Mistake explain_missing_colon(std::string_view text, std::size_t offset, bool in_flow);

/// Explains a key at `offset` whose `:` is further on than yaml-cpp looks.
Mistake explain_distant_colon(std::size_t offset);

/// Explains a comma at `offset`, inside brackets, with nothing before it.
Mistake explain_extra_comma(std::string_view text, std::size_t offset);

/// Explains a collection at `offset` that is past the limit on nesting.
Mistake explain_deep_nesting(std::size_t offset);

/// Explains a quote at `offset` that is never closed, or that runs on into other entries.
Mistake explain_open_quote(std::string_view text, std::size_t offset);

/// Looks for what other tools leave in a file: merge conflict markers, Markdown code fences, stray
/// directives, and no-break spaces in place of real ones. These can parse as valid YAML, so ask
/// before parsing.
std::optional<Mistake> find_foreign_text(std::string_view text);

}  // namespace worldbake::baker::yaml
