#pragma once

#include "baker/editors/reading/context.hpp"
#include "baker/input/gltf/scene.hpp"

namespace worldbake::baker::editors {

/// Tells `context` of all in a glTF file that a level has no place for.
void note_ignored_parts(const gltf::File& file, const gltf::Scene& scene, Context& context);

}  // namespace worldbake::baker::editors
