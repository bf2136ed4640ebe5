#pragma once

// Objects that the game makes from prefabs. While their level is away, or their prefab is still to
// be loaded on demand, they are *parked*: they keep their slots, ids and state, but have no page
// and no instance.

#include "runtime-loader/objects/scene/scene_state.hpp"

namespace worldbake::detail {

/// Spawns a prefab with all its descendants. `Scene::spawn` has a shorter way for a lone object.
Result<Entity> spawn_family(SceneState& scene, Id prefab_id, const SpawnOptions& options);

/// Makes a family that has its storage visible, and constructs it. Call it during a pass.
void bring_to_life(SceneState& scene, std::uint32_t root);

/// Whether the prefab that a live object was spawned from has an object with this id.
bool is_in_prefab_of(const SceneState& scene, std::uint32_t index, Id member);

/// The loaded level that has a prefab for the objects which are spawned in the level with this
/// role, or null.
const LoadedLevel* holder_of_prefab(const SceneState& scene, Id prefab, std::size_t level);

/// Holds each prefab that loads on demand and has instances in a loaded level, and returns whether
/// there is any.
bool hold_spawned_prefabs(SceneState& scene);

/// Parks the objects that were spawned in a level from one prefab, or from any if that is zero.
void park_spawned(SceneState& scene, std::uint8_t level, Id prefab);

/// Brings back those of a level's parked objects whose prefabs are loaded.
void return_spawned(SceneState& scene, std::uint8_t level);

}  // namespace worldbake::detail
