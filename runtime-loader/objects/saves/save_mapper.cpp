#include "runtime-loader/objects/saves/save_mapper.hpp"

#include <algorithm>

#include "runtime-loader/objects/scene/scene_state.hpp"
#include "runtime-loader/objects/state/assigner.hpp"

namespace worldbake::detail {

std::string_view SaveMapper::find_level(Id id) const {
  const auto found = std::ranges::find_if(manifest_.levels, [&](const LevelRecord& level) {
    return id_of(manifest_.name_of(level)) == id;
  });
  return found != manifest_.levels.end() ? manifest_.name_of(*found) : std::string_view();
}

std::optional<Loss::Kind> SaveMapper::why_not_spawnable(const Origin& origin) const {
  if (find_level(origin.level).empty()) {
    return Loss::Kind::level;
  }
  const bool is_baked =
      rules_.can_spawn(origin.prefab, origin.level) && !rules_.owners_of(origin.member).empty();
  return is_baked ? std::nullopt : std::optional(Loss::Kind::prefab);
}

SaveMapper::Owners SaveMapper::owners_of(const SavedObject& object) const {
  return rules_.owners_of(
      rules_.current_id(object.origin.prefab ? object.origin.member : object.id));
}

SaveMapper::Target SaveMapper::find_target(Owners owners, const SavedField& field) const {
  const SchemaView& schema = manifest_.schema;
  std::uint32_t owner = owners.empty() ? no_index : owners[0];
  if (field.is_in_component) {
    owner = schema.find(rules_.current_name(0, field.name_at(0)));
  }
  if (std::ranges::find(owners, owner) == owners.end() ||
      field.is_in_component != (schema.types[owner].kind == Kind::structure) ||
      layout_.part_size(schema.types[owner]) > plan::largest_part) {
    return {};
  }
  Spot spot = PartLayout::root(schema.types[owner]);
  for (std::size_t step = field.is_in_component ? 1 : 0; step < field.path_size(); ++step) {
    spot =
        spot && !spot.is_leaf() ? find_field(layout_, rules_, spot, field.name_at(step)) : Spot();
  }
  return spot.is_leaf() ? Target{owner, spot} : Target();
}

std::uint64_t SaveMapper::room_for(const SavedObject& object) const {
  const bool has_placement = !object.origin.prefab && object.happenings != 0;
  std::uint64_t bytes = has_placement ? plan::placement_block_bytes : 0;
  const Owners owners = owners_of(object);
  for (const std::uint32_t owner : owners) {
    bool is_needed = false;
    object.for_each_field([&](const SavedField& field, Bytes /*as_written*/) {
      is_needed = is_needed || find_target(owners, field).owner == owner;
    });
    bytes += is_needed ? Block::room_for(layout_.part_size(manifest_.schema.types[owner])) : 0;
  }
  return bytes;
}

Result<std::uint64_t> SaveMapper::spare_room(const SaveFile& save, std::uint64_t max_spawned,
                                             std::uint64_t state_size) const {
  std::uint64_t bytes = 0;
  std::uint64_t spawned = 0;
  save.for_each_object([&](const SavedObject& object) {
    if (!object.origin.prefab || !why_not_spawnable(current(object.origin))) {
      spawned += object.origin.prefab ? 1U : 0U;
      bytes += room_for(object);
    }
  });
  if (spawned > max_spawned || bytes > state_size) {
    return spawned > max_spawned ? too_many_spawned() : state_is_full();
  }
  return state_size - bytes;
}

}  // namespace worldbake::detail
