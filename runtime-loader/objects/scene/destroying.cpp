#include "runtime-loader/objects/scene/destroying.hpp"

#include "runtime-loader/objects/scene/life_cycle.hpp"
#include "runtime-loader/objects/scene/slots.hpp"

namespace worldbake {
namespace detail {
namespace {

void mark_destroyed(SceneState& scene, Id id) {
  scene.marks.set(id, happened::destroyed);
}

void destroy_carried(SceneState& scene, Id carrier);

void destroy_parked(SceneState& scene, Parked& record) {
  const Parked taken = record;
  discard(scene, record);
  scene.store.forget(taken.id);
  if (!taken.is_spawned()) {
    mark_destroyed(scene, taken.id);
  }
  destroy_carried(scene, taken.id);
}

void destroy_carried(SceneState& scene, Id carrier) {
  while (Parked* record = scene.store.find_carried(carrier)) {
    destroy_parked(scene, *record);
  }
}

void condemn(SceneState& scene, std::uint32_t index) {
  if (scene.has(index, flag::doomed)) {
    return;
  }
  change(scene, index, flag::doomed);
  scene.condemned.add(index);
  const bool is_spawned = scene.table.is_spawned(index);
  if (scene.has(index, flag::recorded)) {
    scene.clear(index, flag::recorded);
    scene.store.unreserve(1, is_spawned && scene.table.spawns()[index].has_saved_fields ? 1 : 0);
  }
  if (const Id id = scene.id_at(index)) {
    if (!is_spawned) {
      mark_destroyed(scene, id);
    }
    destroy_carried(scene, id);
  }
}

void condemn_actors(SceneState& scene, std::uint32_t root) {
  scene.table.for_family(root, [&](std::uint32_t index) { condemn(scene, index); });
}

/// A spawned child's tombstone takes the room that the child's own record had.
void leave_tombstone(SceneState& scene, std::uint32_t index) {
  const Actor& actor = scene.actors[index];
  if (scene.table.is_spawned(index) && actor.id && actor.parent != no_index &&
      !scene.has(index, has_left_parent)) {
    const Spawn& spawn = scene.table.spawns()[index];
    scene.store.set_unlimited(true);
    if (scene.store.reserve(1)) {
      scene.store.park(
          tombstone_for(actor.id, scene.actors[actor.parent].id, spawn.origin, spawn.spawned_with));
    }
    scene.store.set_unlimited(false);
  }
}

/// Only the marks of a bake of format version 1 take room.
bool has_room_for_marks(const SceneState& scene, std::uint32_t root) {
  if (!scene.figures.is_version_1 || scene.table.is_spawned(root) || !scene.id_at(root)) {
    return true;
  }
  std::uint64_t bytes = scene.marks.room_for(scene.id_at(root));
  source_of(scene, root)
      .for_each_descendant(scene.place_of(root), 0, [&](const ObjectPlace& place, std::uint32_t) {
        const Id id = Object(place).id();
        bytes += id ? scene.marks.room_for(id) : 0;
        return 0U;
      });
  return scene.store.can_share(bytes);
}

/// Whether a spawned object can go at once, with no walk of a family and no word to the observer.
bool is_alone(const SceneState& scene, std::uint32_t index) {
  const Actor& actor = scene.actors[index];
  return scene.pass_depth == 0 && actor.parent == no_index && actor.first_child == no_index &&
         !scene.told.has(index) && scene.store.find_carried(actor.id) == nullptr;
}

[[gnu::noinline, gnu::flatten]] void remove_alone(SceneState& scene, std::uint32_t index) {
  const InnerPass pass(scene);
  scene.flags[index] ^= flag::recorded | flag::doomed;
  scene.classes.release(index);
  if (scene.has(index, flag::edited)) {
    scene.store.forget(scene.actors[index].id);
  }
  free_actor(scene, index);
}

/// Whether an object has a pooled instance with no destructor, and nothing else to give back.
bool is_bare(const SceneState& scene, std::uint32_t index, const ClassState* owner) {
  return scene.has(index, flag::constructed) && scene.has(index, flag::listed) &&
         !scene.has(index, flag::edited | flag::on_copy) && owner->pool != nullptr &&
         owner->traits.destroy == nullptr && !is_in_any_set(scene, index);
}

/// None of the game's code runs, so this needs no pass.
void remove_bare(SceneState& scene, std::uint32_t index, ClassState& owner) {
  void* memory = scene.classes.delist(owner, index, true);
  scene.table.unlist(index);
  vacate(scene, index);
  owner.pool->free(memory);
}

}  // namespace

Parked tombstone_for(Id id, Id parent, const Origin& origin, Id spawned_with) {
  return {.id = id,
          .carrier = parent,
          .origin = origin,
          .spawned_with = spawned_with,
          .level = 0,
          .happenings = happened::destroyed};
}

void discard(SceneState& scene, Parked& record) {
  scene.store.unreserve(1, scene.store.unpark(record).has_saved_fields ? 1 : 0);
}

void destroy_baked_descendants(SceneState& scene, const FamilyPages& source,
                               const ObjectPlace& root) {
  source.for_each_descendant(root, 0, [&](const ObjectPlace& place, std::uint32_t /*parent*/) {
    const Id id = Object(place).id();
    const std::uint32_t slot = scene.pages.slot_of(place);
    const bool is_forwarded = slot != no_index && scene.has(slot, flag::forwarded);
    if (const std::uint32_t actor = is_forwarded ? scene.follow(slot)
                                    : id         ? scene.table.find(id)
                                                 : no_index;
        actor != no_index) {
      if (!scene.has(actor, has_left_parent)) {
        condemn_actors(scene, actor);
      }
      return no_index;
    }
    Parked* record = id ? scene.store.find_parked(id) : nullptr;
    if (record != nullptr && record->has_left_parent()) {
      return no_index;
    }
    if (is_static_and_present(scene, slot)) {
      condemn(scene, slot);
    } else if (record != nullptr) {
      destroy_parked(scene, *record);
    } else if (id) {
      scene.store.forget(id);
      mark_destroyed(scene, id);
    }
    return 0U;
  });
}

Status destroy_family(SceneState& scene, std::uint32_t root) {
  if (scene.has(root, flag::doomed)) {
    return {};
  }
  if (!has_room_for_marks(scene, root)) {
    return state_is_full();
  }
  const InnerPass pass(scene);
  if (scene.is_actor(root)) {
    condemn_actors(scene, root);
    leave_tombstone(scene, root);
  } else {
    condemn(scene, root);
    destroy_baked_descendants(scene, source_of(scene, root), scene.place_of(root));
  }
  return {};
}

// Every object can still be read until the last of their destructors has run.
void finish_destroying(SceneState& scene) {
  for (std::size_t dismissed = 0; dismissed != scene.condemned.size();) {
    dismissed = scene.condemned.size();
    scene.condemned.for_each_block([&](SlotMask slots) { scene.leaving.add(slots); });
    dismiss(scene, ObjectEvent::Kind::destroyed);
  }
  while (!scene.condemned.empty()) {
    const std::uint32_t index = scene.condemned.take();
    if (const Id id = scene.id_at(index)) {
      scene.store.forget(id);
    }
    if (!scene.is_actor(index)) {
      hide(scene, index);
      continue;
    }
    if (const std::uint32_t parent = scene.actors[index].parent;
        parent != no_index && !scene.has(parent, flag::doomed | flag::absent)) {
      scene.table.disown(index);
    }
    free_actor(scene, index);
  }
}

}  // namespace detail

Status Entity::destroy_family() const {
  return *this ? detail::destroy_family(detail::SceneState::of(*scene_), index()) : status();
}

[[gnu::flatten]] bool Entity::destroy_simple() const {
  if (scene_ == nullptr) {
    return false;
  }
  // The slot is copied, because this entity may be a member of the instance that is destroyed.
  const std::uint32_t slot = handle_.index;
  detail::SceneState& scene = detail::SceneState::of(*scene_);
  if (!scene.table.is_spawned(slot) || scene.actors[slot].handle != handle_ ||
      !detail::is_alone(scene, slot)) [[unlikely]] {
    return false;
  }
  scene.store.unreserve(1, scene.table.spawns()[slot].has_saved_fields ? 1 : 0);
  detail::ClassState* const owner = scene.classes.class_of(*scene.actors[slot].group);
  detail::is_bare(scene, slot, owner) ? detail::remove_bare(scene, slot, *owner)
                                      : detail::remove_alone(scene, slot);
  return true;
}

}  // namespace worldbake
