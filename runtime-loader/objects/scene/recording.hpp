#pragma once

// The link between a scene's slots and its state store.

#include "runtime-loader/objects/scene/scene_state.hpp"

namespace worldbake::detail {

/// Records that something has happened to a baked object that has an id. It returns false if the
/// store is full.
[[nodiscard]] bool record_happening(SceneState& scene, std::uint32_t index, std::uint8_t happening);

/// The baked struct of an object's own type, or of one of its components. It is null if the object
/// has no such struct.
const std::byte* baked_part(const SceneState& scene, const Slot& slot, std::uint32_t type);

/// Notes that the store has fields of an object, so that they are no longer read from its page.
void mark_edited(SceneState& scene, std::uint32_t index);

/// Fills in the unchanged fields of an object's saved parts, once its page is loaded.
void take_up_parts(SceneState& scene, std::uint32_t index);

}  // namespace worldbake::detail
