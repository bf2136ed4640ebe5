#include "runtime-loader/objects/scene/life_cycle.hpp"

#include "runtime-loader/objects/scene/recording.hpp"
#include "runtime-loader/objects/scene/slots.hpp"
#include "runtime-loader/objects/scene/spawning.hpp"

namespace worldbake::detail {
namespace {

/// Records the destruction of every object in a baked family that has an id. If the store lacks
/// room, it records none.
bool record_destruction(SceneState& scene, std::uint32_t root) {
  std::uint64_t needed = 0;
  scene.table.for_family(root, [&](std::uint32_t index) {
    const Slot& slot = scene.slots[index];
    const bool is_new = slot.has(Slot::named) && !slot.has(Slot::absent) &&
                        scene.store.find(slot.id, Block::placement) == nullptr;
    needed += is_new ? plan::placement_block_bytes : 0;
  });
  bool has_room = scene.store.has_room(needed);
  scene.table.for_family(root, [&](std::uint32_t index) {
    has_room = has_room && (scene.slots[index].has(Slot::absent) ||
                            record_happening(scene, index, happened::destroyed));
  });
  return has_room;
}

/// This runs during a pass, so that what the destructors ask for waits until the family has gone.
void finish_destroying(SceneState& scene, std::uint32_t root) {
  scene.table.for_family(root, [&](std::uint32_t index) { scene.classes.release(index); });
  if (scene.table.is_spawned(root)) {
    remove_spawned(scene, root);
    return;
  }
  scene.table.for_family(root, [&](std::uint32_t index) {
    scene.store.forget(scene.slots[index].id, Block::placement);
    mark_run(scene, index);
    hide(scene, index);
  });
}

}  // namespace

Entity find_entity(SceneState& scene, Id id) {
  const std::uint32_t index = scene.table.find(id);
  if (index != no_index && !scene.slots[index].has(Slot::absent)) {
    return scene.slots[index].has(Slot::named) ? Entity(scene, index) : Entity(Code::not_loaded);
  }
  bool is_destroyed = false;
  if (index != no_index) {
    is_destroyed = !scene.table.is_spawned(index);
  } else if (is_spawned_id(scene, id)) {
    is_destroyed = scene.store.find(id, Block::unknown_spawn) == nullptr;
  } else if (const Block* block = scene.store.find(id, Block::placement)) {
    is_destroyed = (block->happenings & happened::destroyed) != 0;
  }
  return Entity(is_destroyed ? Code::destroyed : Code::not_loaded);
}

Status construct_waiting(SceneState& scene, std::size_t limit) {
  Status status;
  const InnerPass pass(scene);
  for (std::size_t left = scene.waiting.size(); left > 0 && limit > 0 && !scene.waiting.empty();
       --left) {
    const std::uint32_t index = scene.waiting.take();
    if (scene.slots[index].has(Slot::doomed)) {
      continue;
    }
    if (scene.classes.reserve(index)) {
      scene.classes.construct(index);
      --limit;
    } else {
      status = status ? scene.classes.exhaustion(scene.slots[index]) : status;
      scene.waiting.put_back(index);
    }
  }
  return status;
}

Status wake_object(SceneState& scene, std::uint32_t index) {
  Slot& slot = scene.slots[index];
  if (!slot.has(Slot::dormant)) {
    return {};
  }
  const bool stays = !slot.has(Slot::in_transit | Slot::doomed);
  if (stays && !scene.classes.reserve(index)) {
    return scene.classes.exhaustion(slot);
  }
  if (!record_happening(scene, index, happened::woken)) {
    scene.classes.release(index);
    return state_is_full();
  }
  slot.clear(Slot::dormant);
  slot.set(Slot::woken);
  const InnerPass pass(scene);
  if (stays && slot.has(Slot::shown)) {
    scene.deferred.add(index);
  }
  return {};
}

Status destroy_family(SceneState& scene, std::uint32_t root) {
  if (scene.slots[root].has(Slot::doomed)) {
    return {};
  }
  if (!scene.table.is_spawned(root) && !record_destruction(scene, root)) {
    return state_is_full();
  }
  scene.table.for_family(root, [&](std::uint32_t index) { scene.slots[index].set(Slot::doomed); });
  const InnerPass pass(scene);
  scene.deferred.add(root);
  return {};
}

void remove_spawned(SceneState& scene, std::uint32_t root) {
  scene.table.disown(root);
  for (std::uint32_t index = root; index != no_index;) {
    Slot& slot = scene.slots[index];
    if (slot.first_child != no_index) {
      index = std::exchange(slot.first_child, scene.slots[slot.first_child].next_sibling);
      continue;
    }
    const std::uint32_t above = index != root ? slot.parent : no_index;
    free_spawned(scene, index);
    index = above;
  }
}

void do_deferred(SceneState& scene) {
  while (!scene.deferred.empty()) {
    const std::uint32_t index = scene.deferred.take();
    scene.slots[index].has(Slot::doomed) ? finish_destroying(scene, index)
                                         : bring_to_life(scene, index);
  }
}

Pass::Pass(SceneCore& scene) : scene_(scene) {
  ++SceneState::of(scene).pass_depth;
}

Pass::~Pass() {
  InnerPass::end(SceneState::of(scene_));
}

}  // namespace worldbake::detail
