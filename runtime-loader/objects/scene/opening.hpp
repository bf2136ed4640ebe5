#pragma once

// How a scene's state is built in its buffers.

#include "runtime-loader/objects/scene/scene_state.hpp"

namespace worldbake::detail {

/// Whether the setup's classes suit a bake, and its buffers are large enough for that bake.
Status check_setup(const SceneSetup& setup, const SchemaView& schema, const SceneFigures& figures);

/// The size of the state store, which is the bake's unless the game has given a buffer for more.
std::uint32_t state_size_for(const SceneSetup& setup, const SceneFigures& figures);

/// Reads the objects file's head into `target`, if the bake has one.
Result<SaveRules> read_rules(WorldState& world, const SceneFigures& figures,
                             const Manifest& manifest, std::span<std::byte> target);

/// Builds a scene with no objects in the setup's buffers, and makes it the world's follower. The
/// setup must have passed its check. Given the objects file's head, this reads nothing and cannot
/// fail.
Result<SceneState*> create_scene(WorldState& world, const SceneSetup& setup, Bytes objects_head);

}  // namespace worldbake::detail
