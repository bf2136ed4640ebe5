#pragma once

// Which levels a scene has, and how their layers are switched. A level is named by its index in the
// manifest.

#include "runtime-loader/objects/scene/scene_state.hpp"

namespace worldbake::detail {

inline constexpr std::uint32_t resident_level = 0;

inline std::uint32_t index_of(const SceneState& scene, const LoadedLevel& level) {
  return scene.world.manifest.index_of(level.record());
}

inline std::string_view name_of_level(const SceneState& scene, std::uint32_t level) {
  return scene.world.manifest.name_of(scene.world.manifest.levels[level]);
}

/// Gives null unless the level is loaded.
const LoadedLevel* loaded_level(const SceneState& scene, std::uint32_t level);

bool is_loaded_or_coming(const SceneState& scene, std::uint32_t level);

/// See `Scene::active_level`.
std::uint32_t active_level(const SceneState& scene);

/// Whether the layer at that index in `rules.switches` is on now.
bool is_switch_on(const SceneState& scene, std::size_t switch_index);

/// Puts the layer switches that the scene keeps back as they were baked.
void reset_switches(SceneState& scene);

/// These pass the switches of a level from the scene to the level, and back.
void give_switches(const SceneState& scene, LoadedLevel& level);
void take_switches(SceneState& scene, const LoadedLevel& level);

}  // namespace worldbake::detail
