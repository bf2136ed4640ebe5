#pragma once

#include <span>
#include <string_view>

#include "baker/base/diagnostics/diagnostics.hpp"
#include "baker/editors/content/content.hpp"

// The ids of editor objects, as saves know them.
namespace worldbake::baker::editors {

/// Takes the properties `wb_id` and `wb_was` out of a map and its objects, and applies them. Throws
/// a Damage if one is not text.
void apply_identities(Map& map);

/// An LDtk level that was duplicated in some versions has entities with the iids of the original's.
/// The first of each keeps its id, and the others get ids that end in their level's name.
void tell_repeated_ids_apart(std::span<const EditorLevel> levels_of_project,
                             Diagnostics& diagnostics);

/// The `editors_id` of an entity that is not the first with its iid.
std::string repeated_id_in(std::string_view map_iid, std::string_view entity_iid);

/// `apply_identities` for a glTF scene. A node whose id is only its index also gets a fingerprint.
/// In a prefab that takes the place of the index, because it becomes part of the ids of the node's
/// descendants.
void apply_identities(std::span<SceneObject> scene, bool is_prefab);

}  // namespace worldbake::baker::editors
