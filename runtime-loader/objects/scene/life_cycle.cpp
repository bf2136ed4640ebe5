#include "runtime-loader/objects/scene/life_cycle.hpp"

#include "runtime-loader/objects/scene/destroying.hpp"
#include "runtime-loader/objects/scene/recording.hpp"
#include "runtime-loader/objects/scene/slots.hpp"

namespace worldbake::detail {
namespace {

void tell(SceneState& scene, ObjectEvent::Kind kind, SlotMask slots) {
  if (slots.bits != 0) {
    scene.world.options.observer->on_objects(
        {kind, {scene, slots.block * block_slots, slots.bits}});
  }
}

bool is_unlisted_actor(const SceneState& scene, std::uint32_t index) {
  return scene.is_actor(index) && !scene.has(index, flag::listed | flag::borrowed);
}

/// Takes the next deferred object, after any of its ancestors that are deferred too.
std::uint32_t take_deferred(SceneState& scene) {
  const std::uint32_t next = scene.deferred.take();
  std::uint32_t highest = next;
  for (std::uint32_t above = scene.is_actor(next) ? scene.actors[next].parent : no_index;
       above != no_index && scene.deferred.has(above); above = scene.actors[above].parent) {
    highest = above;
  }
  if (highest != next) {
    scene.deferred.replace(highest, next);
  }
  return highest;
}

/// Gives an object the instance that its dormancy calls for.
void catch_up(SceneState& scene, std::uint32_t index) {
  if (is_unlisted_actor(scene, index)) {
    list_actor(scene, index);
  }
  if (scene.has(index, flag::dormant)) {
    scene.leaving.add(index);
    dismiss(scene, ObjectEvent::Kind::put_to_sleep);
  } else if (scene.has(index, flag::has_storage) &&
             !scene.has(index, flag::constructed | flag::doomed)) {
    scene.classes.construct(index);
  }
}

}  // namespace

Status construct_waiting(SceneState& scene, std::size_t limit) {
  Status status;
  const InnerPass pass(scene);
  for (std::size_t left = scene.waiting.size(); left > 0 && limit > 0 && !scene.waiting.empty();
       --left) {
    const std::uint32_t index = scene.waiting.take();
    if (scene.has(index, flag::doomed | flag::constructed)) {
      continue;
    }
    if (scene.classes.reserve(index)) {
      scene.classes.construct(index);
      --limit;
    } else {
      status = status ? scene.classes.exhaustion(index) : status;
      scene.waiting.put_back(SlotMask::of(index));
    }
  }
  return status;
}

void announce_additions(SceneState& scene) {
  // What the observer spawns or wakes is added when its pass ends.
  while (!scene.untold.empty()) {
    const InnerPass pass(scene);
    while (!scene.untold.empty()) {
      SlotMask slots = scene.untold.take_block();
      slots.bits &= ~scene.told.among(slots).bits;
      if (scene.blocks[slots.block].is_changed || scene.blocks[slots.block].page == nullptr) {
        SlotMask(slots).for_each([&](std::uint32_t index) {
          const bool is_hidden =
              scene.has(index, flag::absent | flag::forwarded | flag::dormant | flag::doomed);
          slots.bits &= is_hidden ? ~SlotMask::of(index).bits : slots.bits;
        });
      }
      scene.told.add(slots);
      tell(scene, ObjectEvent::Kind::added, slots);
    }
  }
}

bool dismiss(SceneState& scene, ObjectEvent::Kind reason) {
  bool has_run_any = false;
  const InnerPass pass(scene);
  scene.is_dismissing = true;
  while (!scene.leaving.empty()) {
    const SlotMask slots = scene.leaving.take_block();
    const SlotMask known = scene.told.among(slots);
    scene.told.remove(known);
    tell(scene, reason, known);
    has_run_any = has_run_any || known.bits != 0;
    const SlotBlock& block = scene.blocks[slots.block];
    if (block.is_written || block.page == nullptr) {
      slots.for_each([&](std::uint32_t slot) {
        const std::uint32_t index = scene.follow(slot);
        has_run_any = has_run_any || scene.has(index, flag::constructed);
        scene.classes.release(index);
      });
    }
  }
  scene.is_dismissing = false;
  return has_run_any;
}

Status set_dormant(SceneState& scene, std::uint32_t index, bool is_dormant) {
  if (scene.has(index, flag::dormant) == is_dormant || scene.has(index, flag::doomed)) {
    return {};
  }
  const Id id = scene.table.is_spawned(index) ? Id() : scene.id_at(index);
  if (id && !scene.store.can_share(scene.marks.room_for(id))) {
    return state_is_full();
  }
  const bool is_shown = !scene.has(index, flag::borrowed);
  if (!is_dormant && is_shown && !scene.is_dismissing && !scene.classes.reserve(index)) {
    return scene.classes.exhaustion(index);
  }
  if (id) {
    scene.marks.set(id, happenings_for(Object(scene.place_of(index)), is_dormant));
  }
  is_dormant ? change(scene, index, flag::dormant) : scene.clear(index, flag::dormant);
  if (!is_shown) {
    return {};
  }
  const InnerPass pass(scene);
  scene.waiting.remove(index);
  // An object that is woken by a destructor may be leaving too, so it waits for the next update.
  if (!is_dormant && scene.is_dismissing) {
    welcome(scene, index);
  } else if (!is_dormant && scene.has_observer() && !is_unlisted_actor(scene, index)) {
    scene.untold.add(index);
  }
  scene.deferred.add(index);
  return {};
}

void do_deferred(SceneState& scene) {
  while (!scene.deferred.empty() || !scene.condemned.empty()) {
    finish_destroying(scene);
    // A constructor finds all that was spawned with its object.
    scene.deferred.for_each_block([&](SlotMask slots) {
      slots.for_each([&](std::uint32_t index) {
        if (is_unlisted_actor(scene, index)) {
          list_actor(scene, index);
        }
      });
    });
    while (!scene.deferred.empty() && scene.condemned.empty()) {
      catch_up(scene, take_deferred(scene));
    }
  }
}

Pass::Pass(SceneCore& scene) : scene_(scene) {
  ++SceneState::of(scene).pass_depth;
}

Pass::~Pass() {
  InnerPass::end(SceneState::of(scene_));
}

}  // namespace worldbake::detail
