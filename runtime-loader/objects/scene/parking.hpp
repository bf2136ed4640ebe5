#pragma once

// An actor that is no longer wanted is *parked*. It gives up its slot, and all that is known of it
// stays in a record in the state store, for which room was reserved when it first moved.

#include "runtime-loader/objects/scene/scene_state.hpp"

namespace worldbake::detail {

/// How far an actor and its descendants reach from its position.
float reach_of(const SceneState& scene, std::uint32_t index);

/// Whether an actor or an ancestor that it was spawned with is owned by a Shared. Such an object is
/// never parked or saved, since its owner makes it again.
bool is_owned(const SceneState& scene, std::uint32_t index);

/// The record that an actor would have if it were parked now.
Parked describe_actor(const SceneState& scene, std::uint32_t index);

/// Parks an actor and its descendants, none of which may have an instance.
void park_dismissed(SceneState& scene, std::uint32_t root);

/// Dismisses an actor and its descendants, and parks them. This runs the game's code.
void park_family(SceneState& scene, std::uint32_t root,
                 ObjectEvent::Kind reason = ObjectEvent::Kind::unloaded);

/// These park the borrowed members of one family, and of all but the one that was borrowed last.
void give_back(SceneState& scene, std::uint32_t root);
void give_back_borrowed(SceneState& scene, bool spares_last = false);

/// The actor that was spawned as this object of one instance of a prefab, or `no_index`.
std::uint32_t find_spawned_with(const SceneState& scene, Id spawned_with, Id member);

}  // namespace worldbake::detail
