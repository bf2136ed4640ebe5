#pragma once

#include <string>

#include "baker/input/folder/source_folder.hpp"

namespace worldbake::baker::editors {

/// What `usual_extension` gives for Tiled's object types, which have no extension of their own.
inline constexpr std::string_view object_types_content = "object types";

/// A file's extension. Tiled and LDtk save their files as `.json` and `.xml` too, so for those
/// this looks inside, and gives the extension that says what the file holds, such as `.tmj`.
std::string usual_extension(const SourceFolder& folder, const std::string& world_path);

bool is_tiled_map(const SourceFolder& folder, const std::string& world_path);

/// Decides by the file's content alone, and reports nothing.
bool is_tileset_or_template(const SourceFolder& folder, const std::string& world_path);

}  // namespace worldbake::baker::editors
