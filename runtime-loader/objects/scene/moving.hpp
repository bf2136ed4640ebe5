#pragma once

// An object takes its descendants with it when it moves. Only the objects that the game has moved
// are recorded. The places of the others follow from their parents' places and from the bake.

#include "runtime-loader/objects/scene/scene_state.hpp"

namespace worldbake::detail {

Status move_family(SceneState& scene, std::uint32_t index, const Placement& placement);

/// Places an object that has not itself moved. It goes where it was baked or, if its parent has
/// moved, to the same place relative to the parent.
void put_as_baked(SceneState& scene, std::uint32_t index);

}  // namespace worldbake::detail
