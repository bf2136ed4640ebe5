#include "runtime-loader/objects/scene/recording.hpp"

#include "runtime-loader/objects/scene/slots.hpp"
#include "runtime-loader/objects/state/saved_part.hpp"

namespace worldbake::detail {

bool record_happening(SceneState& scene, std::uint32_t index, std::uint8_t happening) {
  const Slot& slot = scene.slots[index];
  if (scene.table.is_spawned(index) || !slot.has(Slot::named)) {
    return true;
  }
  Block* block = scene.store.find(slot.id, Block::placement);
  block = block != nullptr ? block : scene.store.add(slot.id, Block::placement, sizeof(Placement));
  if (block != nullptr) {
    block->happenings |= happening;
  }
  return block != nullptr;
}

const std::byte* baked_part(const SceneState& scene, const Slot& slot, std::uint32_t type) {
  return type == slot.group->type_index ? slot.fields()
                                        : find_component(place_of(scene, slot), {type, 1});
}

void mark_edited(SceneState& scene, std::uint32_t index) {
  if (!scene.slots[index].has(Slot::edited)) {
    scene.slots[index].set(Slot::edited);
    mark_run(scene, index);
    ++scene.epoch;
  }
}

void take_up_parts(SceneState& scene, std::uint32_t index) {
  const Slot& slot = scene.slots[index];
  scene.store.for_each_of(slot.id, [&](Block& block) {
    if (const std::byte* baked = block.is_part() ? baked_part(scene, slot, block.kind) : nullptr) {
      SavedPart(scene.layout, block.contents()).fill_from(scene.schema->types[block.kind], baked);
      mark_edited(scene, index);
    }
  });
}

const std::byte* current_bytes(const SceneCore* core, Handle handle, const Expectation* owner,
                               std::uint32_t offset, std::uint32_t size) {
  if (core == nullptr || !is_current(SceneState::of(*core), handle)) {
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
  const std::byte* baked = baked_part(scene, slot, type);
  return baked != nullptr ? baked + offset : nullptr;
}

}  // namespace worldbake::detail
