#pragma once

// Whether an object that has moved or been spawned should be loaded. It should be whenever an
// object that was baked where it stands, in its layer, would be, and also while a source is beside
// it.

#include <optional>

#include "runtime-loader/objects/scene/scene_state.hpp"

namespace worldbake::detail {

/// A baked object that has no home comes and goes with its chunk. In a bake of format version 1,
/// none has one.
inline bool is_bound_to_chunk(std::uint32_t home, bool is_spawned) {
  return home == no_index && !is_spawned;
}

/// Notes how the layers of the current level stream, as it arrives.
void learn_layers(SceneState& scene, const LoadedLevel& level);

/// These give the distance to the nearest source if the object is wanted, and otherwise nothing. An
/// actor is wanted if it or any of its descendants is.
std::optional<float> urgency_of(const SceneState& scene, std::uint32_t top);

/// Unless `asks_chunks`, this looks only at the sources, which is enough if no chunk has come since
/// the object was last found unwanted.
std::optional<float> urgency_of(const SceneState& scene, const Parked& record, bool asks_chunks);

}  // namespace worldbake::detail
