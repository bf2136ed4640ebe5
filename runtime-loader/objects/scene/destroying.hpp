#pragma once

#include "runtime-loader/objects/scene/scene_state.hpp"

namespace worldbake::detail {

/// Records that an object and its descendants are destroyed, loaded or not. Those that are loaded
/// go when the pass ends.
[[gnu::noinline]] Status destroy_family(SceneState& scene, std::uint32_t root);

/// Removes the condemned objects. Call it during a pass.
void finish_destroying(SceneState& scene);

/// Marks as destroyed the named descendants of a baked object that have not left it.
void destroy_baked_descendants(SceneState& scene, const FamilyPages& source,
                               const ObjectPlace& root);

/// The record which says that a child of a spawned object has gone from it.
Parked tombstone_for(Id id, Id parent, const Origin& origin, Id spawned_with);

/// Removes a record, and gives its room in the store back.
void discard(SceneState& scene, Parked& record);

}  // namespace worldbake::detail
