#pragma once

#include <string>
#include <string_view>

namespace worldbake::cli {

/// Writes bytes to standard output unchanged. Throws system::Failure if the write is refused.
void write_output(std::string_view bytes);

/// Writes a line for people to standard output, made `printable`.
void write_line(std::string_view text);

/// Writes bytes to standard error unchanged.
void write_errors(std::string_view bytes);

/// The text with a stand-in for each character that would act on a terminal. There is one
/// character for each of the original's, so columns stay true. Tabs become spaces.
std::string printable(std::string_view text);

/// Counts the characters in valid UTF-8.
std::size_t width_of(std::string_view text);

}  // namespace worldbake::cli
