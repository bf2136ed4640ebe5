// Waking and destroying, and the work that waits for the end of a pass.

#include "runtime-loader/objects/scene/scene_state.hpp"

namespace worldbake::detail {
namespace {

/// Records the destruction of each object of a baked family that has an id, or of none.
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
    has_room = has_room &&
               (scene.slots[index].has(Slot::absent) || scene.record(index, happened::destroyed));
  });
  return has_room;
}

/// During a pass, so that what the destructors ask for waits until the family has gone.
void finish_destroying(SceneState& scene, std::uint32_t root) {
  scene.table.for_family(root, [&](std::uint32_t index) { scene.classes.release(index); });
  if (scene.table.is_spawned(root)) {
    scene.remove_spawned(root);
    return;
  }
  scene.table.for_family(root, [&](std::uint32_t index) {
    scene.store.forget(scene.slots[index].id, Block::placement);
    scene.mark_run(index);
    scene.hide(index);
  });
}

}  // namespace

Status SceneState::wake(std::uint32_t index) {
  Slot& slot = slots[index];
  if (!slot.has(Slot::dormant)) {
    return {};
  }
  const bool stays = !slot.has(Slot::in_transit | Slot::doomed);
  if (stays && !classes.reserve(index)) {
    return classes.exhaustion(slot);
  }
  if (!record(index, happened::woken)) {
    classes.release(index);
    return state_is_full();
  }
  slot.clear(Slot::dormant);
  slot.set(Slot::woken);
  const InnerPass pass(*this);
  if (stays && slot.has(Slot::shown)) {
    deferred.add(index);
  }
  return {};
}

Status SceneState::destroy(std::uint32_t root) {
  if (slots[root].has(Slot::doomed)) {
    return {};
  }
  if (!table.is_spawned(root) && !record_destruction(*this, root)) {
    return state_is_full();
  }
  table.for_family(root, [&](std::uint32_t index) { slots[index].set(Slot::doomed); });
  const InnerPass pass(*this);
  deferred.add(root);
  return {};
}

void SceneState::remove_spawned(std::uint32_t root) {
  table.disown(root);
  for (std::uint32_t index = root; index != no_index;) {
    Slot& slot = slots[index];
    if (slot.first_child != no_index) {
      index = std::exchange(slot.first_child, slots[slot.first_child].next_sibling);
      continue;
    }
    const std::uint32_t above = index != root ? slot.parent : no_index;
    free_spawned(index);
    index = above;
  }
}

void SceneState::do_deferred() {
  while (!deferred.empty()) {
    const std::uint32_t index = deferred.take();
    slots[index].has(Slot::doomed) ? finish_destroying(*this, index) : bring_to_life(index);
  }
}

Pass::Pass(SceneCore& scene) : scene_(scene) {
  ++SceneState::of(scene).pass_depth;
}

Pass::~Pass() {
  InnerPass::end(SceneState::of(scene_));
}

}  // namespace worldbake::detail
