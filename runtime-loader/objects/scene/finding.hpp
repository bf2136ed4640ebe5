#pragma once

// Finds the live objects that ids, names and families lead to.

#include <string_view>

#include "runtime-loader/objects/scene/scene_state.hpp"

namespace worldbake::detail {

/// The slot of the object that has this id, borrowed or not, or `no_index`.
std::uint32_t find_slot(const SceneState& scene, Id id);

/// Whether an object that has no slot is destroyed, and not just away.
bool is_destroyed(const SceneState& scene, Id id);

/// The loaded object that has this id. An empty result says whether it is destroyed or not loaded.
Entity find_entity(SceneState& scene, Id id);

/// The slot of an object's parent, or `no_index` if it has none that is loaded.
std::uint32_t find_parent(const SceneState& scene, std::uint32_t index);

/// Whether `find_parent` leads from an object into a circle, as hand-made family links can.
bool has_endless_ancestry(const SceneState& scene, std::uint32_t index);

/// Tells `finder` of each loaded child of an object. Call it during a pass.
void find_children(const SceneState& scene, std::uint32_t index, Finder finder);

/// The target of a ref that a spawned object holds.
Entity find_from_spawned(SceneState& scene, std::uint32_t holder, Id target);

/// Calls `find(Id)` for `level:id`, or for a bare id in each loaded level, until it finds an object
/// or one that is destroyed.
template <class Find>
Entity find_by_name(const SceneState& scene, std::string_view name, Code otherwise, Find find) {
  if (name.find(':') != std::string_view::npos) {
    return find(id_of(name));
  }
  for (const LoadedLevel* level : scene.levels) {
    const Entity found = level != nullptr ? find(id_of(level->name(), name)) : Entity(otherwise);
    if (found || found.status().code() != otherwise) {
      return found;
    }
  }
  return Entity(otherwise);
}

}  // namespace worldbake::detail
