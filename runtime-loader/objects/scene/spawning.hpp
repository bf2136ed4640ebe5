#pragma once

// Objects that the game makes from prefabs. While their level is away they are *parked*: they keep
// their slots, ids and state, but have no page and no instance.

#include "runtime-loader/objects/scene/scene_state.hpp"

namespace worldbake::detail {

/// Spawns a prefab with all its descendants. `Scene::spawn` has a shorter way for a lone object.
Result<Entity> spawn_family(SceneState& scene, Id prefab_id, const SpawnOptions& options);

/// Makes a family that has its storage visible, and constructs it. Call it during a pass.
void bring_to_life(SceneState& scene, std::uint32_t root);

/// Whether the prefab that a live object was spawned from has an object with this id.
bool is_in_prefab_of(const SceneState& scene, std::uint32_t index, Id member);

/// Parks the spawned objects of a level that is leaving, and brings them back when it arrives.
void park_spawned(SceneState& scene, std::uint8_t level);
void return_spawned(SceneState& scene, std::uint8_t level);

}  // namespace worldbake::detail
