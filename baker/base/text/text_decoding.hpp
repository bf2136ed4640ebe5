#pragma once

#include <string>

#include "baker/base/diagnostics/diagnostics.hpp"
#include "baker/base/diagnostics/source_file.hpp"

namespace worldbake::baker {

/// Sets `file.text` from a file's bytes: UTF-8 with or without a byte-order mark, or UTF-16 with
/// one, and LF, CRLF or CR line ends. Anything else gets an error that names the cause, and false.
bool decode_text(std::string bytes, SourceFile& file, Diagnostics& diagnostics);

}  // namespace worldbake::baker
