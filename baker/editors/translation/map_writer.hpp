#pragma once

#include "baker/editors/translation/field_writer.hpp"

namespace worldbake::baker::editors {

/// Writes the sections that put one map in its level: a chunk, and either more objects or, if
/// `has_region`, the region that loads that chunk.
void write_map(DocumentWriter& out, const EditorLevel& level, const Placement& placement,
               bool has_region, const Translation& translation);

}  // namespace worldbake::baker::editors
