#pragma once

#include <string>

#include "baker/input/folder/source_folder.hpp"

namespace worldbake::baker::editors {

enum class FileKind {
  other,      ///< No editor wrote it, so it is read as YAML.
  companion,  ///< It is read along with another: a tileset, say, or a buffer.
  object_types,
  tiled_map,
  tiled_world,
  ldtk,
  gltf
};

/// Goes by the extension, and for `.json` and `.xml` by what the file holds.
FileKind kind_of(const SourceFolder& folder, const std::string& world_path);

/// Goes by what the file holds alone, and reports nothing.
bool is_tileset_or_template(const SourceFolder& folder, const std::string& world_path);

}  // namespace worldbake::baker::editors
