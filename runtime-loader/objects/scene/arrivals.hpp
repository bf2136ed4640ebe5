#pragma once

// How a scene follows the levels and chunks of its world as they load and unload.

#include "runtime-loader/objects/scene/scene_state.hpp"

namespace worldbake::detail {

/// Takes in every loaded level and chunk, as if each had just arrived.
void attach(SceneState& scene);

/// Lets go of every loaded level and chunk, as if each were about to leave.
void detach(SceneState& scene);

/// The slot of a loaded object, or `no_index`.
std::uint32_t find_baked(const SceneState& scene, const ObjectPlace& place);

/// Whether the layer at that index in `rules.switches` is on now.
bool is_switch_on(const SceneState& scene, std::size_t switch_index);

/// Puts the layer switches that the scene keeps back as they were baked.
void reset_switches(SceneState& scene);

}  // namespace worldbake::detail
