#pragma once

#include <string>

#include "baker/editors/reading/context.hpp"
#include "baker/input/gltf/file.hpp"

namespace worldbake::baker::editors {

/// Opens `file` and reads its scene as a level, which points into it. Throws a Damage.
EditorLevel read_gltf_level(const std::string& path, gltf::File& file, Context& context);

}  // namespace worldbake::baker::editors
