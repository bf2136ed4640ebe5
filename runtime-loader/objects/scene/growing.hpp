#pragma once

// Makes actors, a family at a time: from static objects, from prefabs and from parked records.
//
// The descendants of an actor are all actors. So whichever way a family comes, the walk of its
// baked pages takes in each member from wherever it is now.

#include "runtime-loader/objects/scene/scene_state.hpp"

namespace worldbake::detail {

/// Where the baked data of a family is.
struct Seed {
  FamilyPages source;
  ObjectPlace root;
  bool is_copy = false;  ///< The pages are those of a FamilyCopy.
};

/// The most actors that growing a family can add.
std::size_t count_new_actors(const SceneState& scene, const Seed& seed);

/// Turns a static object and its descendants into actors, which keep their handles. It gives the
/// object's new slot, or `no_index` if there is no room.
std::uint32_t make_actor(SceneState& scene, std::uint32_t slot);

/// Gives a new spawned root its prefab's descendants. Their slots must be free, and their records
/// reserved.
void grow_spawned(SceneState& scene, std::uint32_t root);

/// Makes the object with this id from its record, or else as it was baked, and gives its slot.
/// There must be room for `count_new_actors`. `home` is as for an Actor.
std::uint32_t bring_back(SceneState& scene, Id id, std::uint32_t home, const Seed& seed,
                         bool is_borrowed);

}  // namespace worldbake::detail
