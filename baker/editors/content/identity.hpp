#pragma once

#include <span>
#include <string_view>

#include "baker/editors/content/content.hpp"

// The ids of editor objects, as saves know them.
namespace worldbake::baker::editors {

/// Takes the properties `wb_id` and `wb_was` out of a map and its objects, and applies them. Throws
/// a Damage if one is not text.
void apply_identities(Map& map);

/// The same for a glTF scene. A node whose id is only its index also gets a fingerprint. In a
/// prefab that takes the place of the index, because it becomes part of the ids of the node's
/// descendants.
void apply_identities(std::span<SceneObject> scene, bool is_prefab);

}  // namespace worldbake::baker::editors
