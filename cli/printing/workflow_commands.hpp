#pragma once

#include <string>
#include <string_view>

// GitHub's runner obeys a line of any program's output that starts with `::`, after any white
// space, or that has `##[` anywhere in it. Names and excerpts come from whoever wrote the sources.
namespace worldbake::cli {

/// Whether the runner would take a line that starts with this text for a command.
bool starts_like_a_command(std::string_view text);

/// One line of UTF-8, with a look-alike for one character of each such mark. There is one character
/// for each of the original's, so columns stay true.
std::string without_commands(std::string line);

}  // namespace worldbake::cli
