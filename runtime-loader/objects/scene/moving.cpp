#include "runtime-loader/objects/scene/moving.hpp"

#include <cmath>

#include "runtime-loader/objects/scene/recording.hpp"
#include "runtime-loader/objects/scene/slots.hpp"

namespace worldbake::detail {
namespace {

using Turn = std::array<double, 4>;  // x, y, z, w

Turn turn_of(const Quat& rotation) {
  return {rotation.x, rotation.y, rotation.z, rotation.w};
}

Turn inverse(const Turn& turn) {
  return {-turn[0], -turn[1], -turn[2], turn[3]};
}

Turn product(const Turn& left, const Turn& right) {
  Turn result{0, 0, 0, left[3] * right[3]};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::size_t next = (axis + 1) % 3;
    const std::size_t last = (axis + 2) % 3;
    result[axis] = left[3] * right[axis] + left[axis] * right[3] + left[next] * right[last] -
                   left[last] * right[next];
    result[3] -= left[axis] * right[axis];
  }
  return result;
}

Turn normalised(const Turn& turn) {
  const double length = std::sqrt(product(turn, inverse(turn))[3]);
  return length > 0 && std::isfinite(length)
             ? Turn{turn[0] / length, turn[1] / length, turn[2] / length, turn[3] / length}
             : Turn{0, 0, 0, 1};
}

/// Where something at `passenger` ends up if it is fixed to what goes from `from` to `to`.
Placement carried(const Placement& passenger, const Placement& from, const Placement& to) {
  Turn offset{passenger.position.x - from.position.x, passenger.position.y - from.position.y,
              passenger.position.z - from.position.z, 0};
  Quat rotation = passenger.rotation;
  if (from.rotation != to.rotation) {
    const Turn change = normalised(product(turn_of(to.rotation), inverse(turn_of(from.rotation))));
    offset = product(product(change, offset), inverse(change));
    const auto [x, y, z, w] = normalised(product(change, turn_of(rotation)));
    rotation = {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z),
                static_cast<float>(w)};
  }
  return {{to.position.x + offset[0], to.position.y + offset[1], to.position.z + offset[2]},
          rotation};
}

Placement as_baked(const SceneState& scene, std::uint32_t index) {
  const Object spawner(place_of(scene, scene.slots[index]));
  return {spawner.position(), spawner.rotation()};
}

/// Tells the spatial grid that an object's place has changed.
void publish_place(SceneState& scene, std::uint32_t index) {
  const Slot& slot = scene.slots[index];
  if (slot.has(Slot::shown)) {
    scene.grid.touch(index);
  }
  if (slot.has(Slot::moved) && !scene.table.is_spawned(index)) {
    if (Block* block = scene.store.find(slot.id, Block::placement)) {
      store(block->contents().data(), placement_of(scene, index));
    }
  }
}

void forget_move(SceneState& scene, Slot& slot) {
  slot.clear(Slot::moved | Slot::displaced);
  if (Block* block = scene.store.find(slot.id, Block::placement)) {
    block->happenings &= static_cast<std::uint8_t>(~happened::moved);
    if (block->happenings == 0) {
      scene.store.remove(*block);
    }
  }
}

}  // namespace

void put_as_baked(SceneState& scene, std::uint32_t index) {
  Slot& slot = scene.slots[index];
  if (slot.parent != no_index && scene.slots[slot.parent].has(Slot::displaced)) {
    slot.set(Slot::displaced);
    put_at(scene, index,
           carried(as_baked(scene, index), as_baked(scene, slot.parent),
                   placement_of(scene, slot.parent)));
  } else {
    slot.clear(Slot::displaced);
    put_at(scene, index, as_baked(scene, index));
  }
}

Status move_family(SceneState& scene, std::uint32_t index, const Placement& placement) {
  Slot& slot = scene.slots[index];
  const Placement before = placement_of(scene, index);
  if (!placement.is_within_reach()) {
    return Status(Code::out_of_range);
  }
  if (placement == before) {
    return {};
  }
  const bool rides = slot.parent != no_index && scene.slots[slot.parent].has(Slot::displaced);
  if (!scene.table.is_spawned(index) && !rides && placement == as_baked(scene, index)) {
    forget_move(scene, slot);
  } else if (slot.has(Slot::moved) || record_happening(scene, index, happened::moved)) {
    slot.set(Slot::moved | Slot::displaced);
  } else {
    return state_is_full();
  }
  scene.table.for_family(index, [&](std::uint32_t member) {
    if (scene.slots[member].has(Slot::absent)) {
      return;
    }
    if (member == index || scene.slots[member].has(Slot::moved)) {
      put_at(scene, member,
             member == index ? placement : carried(placement_of(scene, member), before, placement));
    } else {
      put_as_baked(scene, member);
    }
    publish_place(scene, member);
  });
  return {};
}

}  // namespace worldbake::detail
