#pragma once

#include <optional>
#include <string_view>

namespace worldbake::baker {

/// Explains a mistake at `offset` in JSON or XML, if the text there shows that a word processor, a
/// chat program or a Git conflict is the cause.
std::optional<std::string_view> explain_pasted_text(std::string_view text, std::size_t offset);

}  // namespace worldbake::baker
