#pragma once

// How a scene takes in the pages of its world, and lets them go.

#include "runtime-loader/objects/scene/scene_state.hpp"

namespace worldbake::detail {

/// Gives a chunk's objects their slots, and the state that they had when they were last loaded.
void add_chunk(SceneState& scene, const LoadedLevel& level, std::uint32_t chunk);

/// Lets go of every object that is read from some pages, which are those of one chunk or of some
/// prefabs. The actors that are still wanted go on as travellers.
void remove_pages(SceneState& scene, PageList pages, ObjectEvent::Kind reason);

/// Empties the static slots of an object and of its baked descendants.
void hide_family(SceneState& scene, std::uint32_t slot);

/// Takes in every loaded level and chunk, as if each had just arrived.
void attach(SceneState& scene);

/// Lets go of every loaded level and chunk, as if each were about to leave.
void detach(SceneState& scene);

}  // namespace worldbake::detail
