#pragma once

#include <string>
#include <string_view>

// Turns users' text into pieces of C++ from which it cannot escape.
namespace worldbake::baker {

/// Makes an identifier of a name. `max-hp` becomes `max_hp`, `2d` becomes `_2d`, `é` becomes
/// `_u00E9`, and a keyword or a well-known macro such as `class` or `errno` gets a final `_`.
std::string cpp_identifier(std::string_view name);

/// Whether an identifier is of the sort that a game or its platform may define as a macro.
bool may_be_macro(std::string_view identifier);

std::string cpp_string_literal(std::string_view text);

/// Wraps text as comment lines that each start with `prefix`, such as `  /// `. Blank text gives no
/// lines.
std::string cpp_comment(std::string_view prefix, std::string_view text);

}  // namespace worldbake::baker
