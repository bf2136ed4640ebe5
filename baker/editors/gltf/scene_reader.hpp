#pragma once

#include <string>

#include "baker/editors/reading/context.hpp"
#include "baker/input/gltf/file.hpp"
#include "baker/input/gltf/scene.hpp"

namespace worldbake::baker::editors {

/// Reads the scene of a glTF file as one level. Throws a Damage.
std::vector<EditorLevel> read_gltf_scene(const std::string& path, Context& context);

/// Reads it as the children of a prefab. The result's name is the path. Throws a Damage.
EditorLevel read_gltf_prefab_scene(const std::string& path, Context& context);

/// Tells `context` of all in a glTF file that a level has no place for.
void note_ignored_parts(const gltf::File& file, const gltf::Scene& scene, Context& context);

}  // namespace worldbake::baker::editors
