#pragma once

// The link between a scene's slots and its state store.

#include "runtime-loader/objects/scene/scene_state.hpp"

namespace worldbake::detail {

/// The baked struct of an object's own type, or of one of its components. It is null if the object
/// has no such struct.
const std::byte* baked_part(const SceneState& scene, std::uint32_t index, std::uint32_t type);

/// Notes that the store has fields of an object, so that they are no longer read from its page.
void mark_edited(SceneState& scene, std::uint32_t index);

/// Fills in the unchanged fields of a named object's saved parts, once its page is loaded.
void take_up_parts(SceneState& scene, std::uint32_t index);

/// Whether an object of a prefab has any saved field.
bool has_saved_fields(const SceneState& scene, Id member);

/// Whether an object is dormant after these happenings, and the happenings that make it so or not.
inline bool is_dormant_after(const Object& spawner, unsigned happenings) {
  return (happenings & happened::put_to_sleep) != 0 ||
         (spawner.is_dormant() && (happenings & happened::woken) == 0);
}

inline std::uint8_t happenings_for(const Object& spawner, bool is_dormant) {
  return is_dormant == spawner.is_dormant() ? 0
         : is_dormant                       ? happened::put_to_sleep
                                            : happened::woken;
}

}  // namespace worldbake::detail
