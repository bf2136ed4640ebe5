#pragma once

#include <string>

#include "baker/base/diagnostics/source_file.hpp"
#include "baker/input/folder/source_folder.hpp"

namespace worldbake::baker {

/// Frees a file's text, which is read again if a message needs it. If the file has changed by then,
/// the folder's InputRecorder notices. `folder` must outlive `file`.
void free_text(SourceFile& file, const SourceFolder& folder, const std::string& world_path);

}  // namespace worldbake::baker
