#pragma once

// Names the levels and the maps of editor files, and finds those that would share a name.

#include <span>
#include <vector>

#include "baker/editors/content/content.hpp"
#include "baker/editors/editor_files.hpp"

namespace worldbake::baker::editors {

/// The levels that each of a world's editor files gives.
using LevelsByFile = std::vector<std::vector<EditorLevel>>;

/// Gives the levels and their maps the names and options that `include` has for them.
void apply_include_options(std::span<const EditorFile> files, LevelsByFile& levels);

/// Drops the level of each map that an included `.world` holds. Then reports, and drops, each level
/// or map that has the name of an earlier one.
void drop_repeats(LevelsByFile& files, Diagnostics& diagnostics);

}  // namespace worldbake::baker::editors
