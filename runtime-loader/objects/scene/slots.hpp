#pragma once

// The small steps on one slot, of which the other files are made. They are inline because spawning
// and destroying are timed in nanoseconds.

#include <algorithm>
#include <cmath>

#include "runtime-loader/objects/scene/scene_state.hpp"

namespace worldbake::detail {

/// The radius of a baked object's bounding sphere, with its scale applied.
inline float bounding_radius(const Object& spawner) {
  const Vec3 scale = spawner.scale();
  const float radius =
      spawner.radius() * std::max({std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)});
  return radius > 0 ? radius : 0;
}

inline ObjectPlace place_of(const SceneState& scene, const Slot& slot) {
  return {scene.schema, slot.page, slot.group, slot.row};
}

inline bool is_spawned_id(const SceneState& scene, Id id) {
  return id.value - spawned_id_base - 1 < scene.spawn_count;
}

inline bool is_current(const SceneState& scene, Handle handle) {
  return handle.index < scene.slots.size() &&
         scene.slots[handle.index].generation == handle.generation &&
         !scene.slots[handle.index].has(Slot::absent);
}

inline Placement placement_of(const SceneState& scene, std::uint32_t index) {
  return {scene.nodes[index].position, scene.slots[index].rotation};
}

inline void put_at(SceneState& scene, std::uint32_t index, const Placement& placement) {
  scene.nodes[index].position = placement.position;
  scene.slots[index].rotation = placement.rotation;
}

/// Points a slot at its baked object, and takes the radius and dormancy from that.
inline void bind_slot(SceneState& scene, std::uint32_t index, const ObjectPlace& place,
                      std::uint8_t level) {
  const Object spawner(place);
  Slot& slot = scene.slots[index];
  slot.point_at(place, level);
  slot.clear(Slot::absent | Slot::dormant);
  slot.set((place.index < place.group->named_count ? Slot::named : 0) |
           (spawner.is_dormant() && !slot.has(Slot::woken) ? Slot::dormant : 0));
  scene.nodes[index].radius = bounding_radius(spawner);
}

/// Makes an object absent, and its handles stale. The object must have no instance.
inline void hide(SceneState& scene, std::uint32_t index) {
  Slot& slot = scene.slots[index];
  if (slot.has(Slot::shown) && scene.table.is_spawned(index)) {
    scene.table.unlink_run(index);
  }
  scene.grid.remove(index);
  scene.waiting.remove(index);
  scene.deferred.remove(index);
  slot.generation += slot.has(Slot::absent) ? 0U : 1U;
  slot.clear(Slot::shown);
  slot.set(Slot::absent);
  ++scene.epoch;
}

/// From now on, queries look at each slot of this object's run.
inline void mark_run(SceneState& scene, std::uint32_t index) {
  if (!scene.table.is_spawned(index)) {
    scene.slots[scene.slots[index].run].set(Slot::run_changed);
  }
}

/// Takes a slot for a spawned object. There must be a free one. The new slot is absent.
inline std::uint32_t add_spawned(SceneState& scene, Id id, const Origin& origin) {
  const std::uint32_t index = scene.table.take(true, id);
  scene.table.spawns()[index] = {origin, 0};
  scene.slots[index].set(Slot::spawned);
  return index;
}

/// Puts a spawned object in a run of its own, and in the grid.
inline void show_spawned(SceneState& scene, std::uint32_t index) {
  Slot& slot = scene.slots[index];
  slot.set(Slot::shown | Slot::run_changed);
  scene.table.link_run(index);
  scene.grid.touch(index);
}

/// Frees the slot of a spawned object that has no instance, and that no family links to.
inline void free_spawned(SceneState& scene, std::uint32_t index) {
  if (scene.slots[index].has(Slot::edited)) {
    scene.store.forget(scene.slots[index].id);
  }
  hide(scene, index);
  scene.table.release(index);
}

}  // namespace worldbake::detail
