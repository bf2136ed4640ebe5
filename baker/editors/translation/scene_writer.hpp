#pragma once

#include "baker/editors/translation/field_writer.hpp"

namespace worldbake::baker::editors {

/// Writes the section that puts a glTF scene's objects in its level.
void write_scene(DocumentWriter& out, const EditorLevel& level, const Translation& translation);

}  // namespace worldbake::baker::editors
