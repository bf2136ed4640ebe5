#pragma once

// An object takes its descendants with it when it moves. Only the objects that the game has moved
// are recorded. The places of the others follow from their parents' places and from the bake.

#include "runtime-loader/objects/scene/scene_state.hpp"

namespace worldbake::detail {

/// `level` is the level that the object is to stand in.
Status move_family(SceneState& scene, std::uint32_t index, std::uint32_t level,
                   const Placement& placement);

/// Makes an object a child of another, or of none if `parent` is `no_index`.
Status change_parent(SceneState& scene, std::uint32_t index, std::uint32_t parent);

Status set_kept_loaded(SceneState& scene, std::uint32_t index, bool is_kept);

/// Places an actor that has not itself moved. It goes where it was baked or, if its parent has
/// moved, to the same place relative to the parent.
void put_as_baked(SceneState& scene, std::uint32_t index);

}  // namespace worldbake::detail
