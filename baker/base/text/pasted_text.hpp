#pragma once

#include <optional>
#include <string_view>

namespace worldbake::baker {

/// Why JSON or XML has gone wrong at `offset`, if a word processor, a chat or Git shows as the
/// cause.
std::optional<std::string_view> explain_pasted_text(std::string_view text, std::size_t offset);

}  // namespace worldbake::baker
