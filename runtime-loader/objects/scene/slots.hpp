#pragma once

// The small steps on one slot, of which the other files are made. They are inline because spawning
// and destroying are timed in nanoseconds.

#include <tuple>

#include "runtime-loader/objects/scene/scene_state.hpp"

namespace worldbake::detail {

/// An actor with either of these flags is no longer a child of the parent that it was made with.
inline constexpr unsigned has_left_parent = flag::adopted | flag::orphaned;

/// The key of an object's blocks in the store. Scenery has no id, so its handle serves.
inline Id key_of(const SceneState& scene, std::uint32_t index) {
  constexpr std::uint64_t bit_mixer = 0xC2B2'AE3D'27D4'EB4F;  // It is odd, so no two keys merge.
  const Id id = scene.id_at(index);
  const Handle handle = scene.handle_of(index);
  return id ? id : Id{((std::uint64_t{handle.generation} << 32U) + handle.index) * bit_mixer};
}

inline bool is_spawned_id(const SceneState& scene, Id id) {
  return id.value - spawned_id_base - 1 < scene.spawn_count;
}

inline Id next_spawned_id(SceneState& scene) {
  return {spawned_id_base + ++scene.spawn_count};
}

inline Placement placement_of(const SceneState& scene, std::uint32_t index) {
  return {scene.position_of(index), scene.rotation_of(index)};
}

inline void put_at(SceneState& scene, std::uint32_t actor, const Placement& placement) {
  scene.nodes[actor].position = placement.position;
  scene.actors[actor].rotation = placement.rotation;
}

/// The index in the manifest of the level that an object stands in.
inline std::uint32_t level_of(const SceneState& scene, std::uint32_t index) {
  return scene.is_actor(index) ? scene.actors[index].level : scene.pages.entry_of(index).level;
}

inline FamilyPages family_pages(const SceneState& scene, PageList pages, bool is_prefab = false) {
  return {pages, !scene.figures.is_version_1, is_prefab};
}

/// The pages that an object and its baked descendants are read from.
inline FamilyPages source_of(const SceneState& scene, std::uint32_t index) {
  return family_pages(scene,
                      scene.is_actor(index) ? scene.actors[index].source()
                                            : scene.pages.entry_of(index).chunk_pages,
                      scene.table.is_spawned(index));
}

inline void point_at(Actor& actor, const ObjectPlace& place, PageList pages) {
  actor.page = place.page;
  actor.group = place.group;
  actor.row = static_cast<std::uint16_t>(place.index);
  actor.pages = pages.data();
  actor.page_count = static_cast<std::uint32_t>(pages.size());
}

/// Sets flags that queries have to notice.
inline void change(SceneState& scene, std::uint32_t index, unsigned flags) {
  scene.set(index, flags);
  scene.block_of(index).is_written = scene.block_of(index).is_changed = true;
}

/// Whether a slot has a static object that is alive.
inline bool is_static_and_present(const SceneState& scene, std::uint32_t slot) {
  return slot != no_index && !scene.has(slot, flag::absent | flag::forwarded);
}

/// The sets of slots that have work still to be done.
auto sets_of(auto& scene) {
  return std::tie(scene.waiting, scene.deferred, scene.condemned, scene.untold);
}

inline void leave_sets(SceneState& scene, SlotMask slots) {
  std::apply([&](auto&... set) { (set.remove(slots), ...); }, sets_of(scene));
}

inline bool is_in_any_set(const SceneState& scene, std::uint32_t index) {
  return std::apply([&](const auto&... set) { return (set.has(index) || ...); }, sets_of(scene));
}

/// Empties a static slot, and makes its handles stale. It must have no instance.
[[gnu::noinline]] inline void hide(SceneState& scene, std::uint32_t slot) {
  if (scene.has(slot, flag::edited) && !scene.id_at(slot)) {
    scene.store.forget(key_of(scene, slot));
  }
  leave_sets(scene, SlotMask::of(slot));
  scene.flags[slot] = 0;
  scene.words[slot] = 0;
  change(scene, slot, flag::absent);
  ++scene.slot_table[slot].life;
  ++scene.epoch;
}

/// Makes an object due for its instance, and for the observer to hear of.
inline void welcome(SceneState& scene, std::uint32_t index) {
  if (!scene.has(index, flag::dormant) && scene.classes.class_of(index) != nullptr) {
    scene.waiting.add(index);
  }
  if (scene.has_observer()) {
    scene.untold.add(index);
  }
}

/// Puts an actor where queries find it.
inline void list_actor(SceneState& scene, std::uint32_t index) {
  scene.table.list(index);
  scene.grid.touch(index);
  scene.following.has_moved = true;
  if (scene.has_observer()) {
    scene.untold.add(index);
  }
}

/// Makes an actor a user of a copy, or stops it being one.
void attach_to_copy(SceneState& scene, std::uint32_t index);
[[gnu::noinline]] void detach_from_copy(SceneState& scene, std::uint32_t index);

/// Gives back an actor's slot, once no list or set has it.
inline void vacate(SceneState& scene, std::uint32_t index) {
  scene.grid.remove(index);
  scene.table.release(index);
  ++scene.epoch;
}

/// Frees an actor that has no instance, and that no family links to. The saved fields of an object
/// that has an id stay in the store.
inline void free_actor(SceneState& scene, std::uint32_t index) {
  const Actor& actor = scene.actors[index];
  if (scene.has(index, flag::edited) && !actor.id) {
    scene.store.forget(key_of(scene, index));
  }
  if (scene.has(index, flag::listed)) {
    scene.table.unlist(index);
  }
  if (scene.has(index, flag::on_copy)) {
    detach_from_copy(scene, index);
  }
  if (actor.static_slot != no_index) {
    hide(scene, actor.static_slot);
  }
  leave_sets(scene, SlotMask::of(index));
  vacate(scene, index);
}

}  // namespace worldbake::detail
