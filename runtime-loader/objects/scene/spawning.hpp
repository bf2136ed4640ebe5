#pragma once

// Objects that the game makes from prefabs. A level is named by its index in the manifest.

#include "runtime-loader/objects/scene/scene_state.hpp"

namespace worldbake::detail {

/// The loaded level that has a prefab for the objects that stand in `level`, or null.
const LoadedLevel* holder_of_prefab(const SceneState& scene, Id prefab, std::uint32_t level);

/// That level's pages of the prefab. There are none unless it is loaded.
PageList pages_of_prefab(const SceneState& scene, Id prefab, std::uint32_t level);

bool is_prefab_held(const SceneState& scene, Id prefab, std::uint32_t level);

/// Holds each prefab that loads on demand and has instances that are loaded or wanted, and returns
/// whether there is any.
bool hold_spawned_prefabs(SceneState& scene);

}  // namespace worldbake::detail
