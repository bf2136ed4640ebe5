#include "runtime-loader/objects/scene/recording.hpp"

#include <algorithm>

#include "runtime-loader/objects/scene/slots.hpp"
#include "runtime-loader/objects/state/saved_part.hpp"

namespace worldbake::detail {

const std::byte* baked_part(const SceneState& scene, std::uint32_t index, std::uint32_t type) {
  const ObjectPlace place = scene.place_of(index);
  return type == place.group->type_index ? place.fields() : find_component(place, {type, 1});
}

void mark_edited(SceneState& scene, std::uint32_t index) {
  if (!scene.has(index, flag::edited)) {
    change(scene, index, flag::edited);
    scene.marks.note(scene.id_at(index));
    ++scene.epoch;
  }
}

void take_up_parts(SceneState& scene, std::uint32_t index) {
  scene.store.for_each_of(scene.id_at(index), [&](Block& block) {
    if (const std::byte* baked = block.is_part() ? baked_part(scene, index, block.kind) : nullptr) {
      SavedPart(scene.layout, block.contents()).fill_from(scene.schema->types[block.kind], baked);
    }
    mark_edited(scene, index);
  });
}

bool has_saved_fields(const SceneState& scene, Id member) {
  return std::ranges::any_of(scene.rules.owners_of(member), [&](std::uint32_t owner) {
    return scene.layout.part_size(scene.schema->types[owner]) != 0;
  });
}

const std::byte* current_bytes(const SceneCore* core, Handle handle, const Expectation* owner,
                               std::uint32_t offset, std::uint32_t size) {
  const std::uint32_t index = core != nullptr ? core->locate(handle) : no_index;
  if (index == no_index) {
    return nullptr;
  }
  const SceneState& scene = SceneState::of(*core);
  std::uint32_t type = scene.place_of(index).group->type_index;
  if (owner != nullptr) {
    const TypeMatch match = match_type(scene.schema, *owner);
    if (match.count == 0) {
      return nullptr;
    }
    type = match.includes(type) ? type : match.first;
  }
  if (Block* block =
          scene.has(index, flag::edited) ? scene.store.find(key_of(scene, index), type) : nullptr) {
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
  const std::byte* baked = baked_part(scene, index, type);
  return baked != nullptr ? baked + offset : nullptr;
}

}  // namespace worldbake::detail
