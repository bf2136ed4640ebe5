#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "baker/base/diagnostics/diagnostics.hpp"
#include "baker/base/diagnostics/source_file.hpp"

namespace worldbake::baker {

/// Turns a file's bytes into text with LF line ends and no byte-order mark. A UTF-16 mark makes it
/// convert to UTF-8; without one, the bytes are not checked. If UTF-16 is broken, this gives the
/// cause, and `text` ends at the fault.
std::optional<std::string> normalise_text(std::string& text);

/// Sets `file.text` from a file's bytes, which are UTF-8, or UTF-16 with a byte-order mark.
/// Anything else gets an error that names the cause, and the result is false. No encoding is
/// guessed.
bool decode_text(std::string bytes, SourceFile& file, Diagnostics& diagnostics);

/// `text` with U+FFFD in place of each sequence that is not UTF-8.
std::string valid_utf8(std::string_view text);

}  // namespace worldbake::baker
