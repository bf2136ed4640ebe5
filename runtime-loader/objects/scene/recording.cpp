// The link between slots and the state store.

#include "runtime-loader/objects/scene/scene_state.hpp"
#include "runtime-loader/objects/state/saved_part.hpp"

namespace worldbake::detail {

bool SceneState::record(std::uint32_t index, std::uint8_t happening) {
  const Slot& slot = slots[index];
  if (table.is_spawned(index) || !slot.has(Slot::named)) {
    return true;
  }
  Block* block = store.find(slot.id, Block::placement);
  block = block != nullptr ? block : store.add(slot.id, Block::placement, sizeof(Placement));
  if (block != nullptr) {
    block->happenings |= happening;
  }
  return block != nullptr;
}

const std::byte* SceneState::baked_part(const Slot& slot, std::uint32_t type) const {
  return type == slot.group->type_index ? slot.fields() : find_component(place_of(slot), {type, 1});
}

void SceneState::mark_edited(std::uint32_t index) {
  if (!slots[index].has(Slot::edited)) {
    slots[index].set(Slot::edited);
    mark_run(index);
    ++epoch;
  }
}

void SceneState::take_up_parts(std::uint32_t index) {
  const Slot& slot = slots[index];
  store.for_each_of(slot.id, [&](Block& block) {
    if (const std::byte* baked = block.is_part() ? baked_part(slot, block.kind) : nullptr) {
      SavedPart(layout, block.contents()).fill_from(schema->types[block.kind], baked);
      mark_edited(index);
    }
  });
}

const std::byte* current_bytes(const SceneCore* core, Handle handle, const Expectation* owner,
                               std::uint32_t offset, std::uint32_t size) {
  if (core == nullptr || !SceneState::of(*core).is_current(handle)) {
    return nullptr;
  }
  const SceneState& scene = SceneState::of(*core);
  const Slot& slot = scene.slots[handle.index];
  std::uint32_t type = slot.group->type_index;
  if (owner != nullptr) {
    const TypeMatch match = match_type(scene.schema, *owner);
    if (match.count == 0) {
      return nullptr;
    }
    type = match.includes(type) ? type : match.first;
  }
  if (Block* block = slot.has(Slot::edited) ? scene.store.find(slot.id, type) : nullptr) {
    Spot spot = PartLayout::root(scene.schema->types[type]);
    while (spot && !spot.is_stored()) {
      spot = scene.layout.find_field(spot, [&](const Spot& field, const TypeRecord& /*declarer*/) {
        return field.source <= offset && offset + size <= field.source + field.type->size;
      });
    }
    if (spot) {
      return &block->contents()[spot.offset + (offset - spot.source)];
    }
  }
  const std::byte* baked = scene.baked_part(slot, type);
  return baked != nullptr ? baked + offset : nullptr;
}

}  // namespace worldbake::detail
