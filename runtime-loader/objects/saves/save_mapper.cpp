#include "runtime-loader/objects/saves/save_mapper.hpp"

#include <algorithm>

#include "runtime-loader/objects/state/assigner.hpp"
#include "runtime-loader/objects/state/state_store.hpp"

namespace worldbake::detail {
namespace {

/// What this bake does not know may take one part in this many of the room that moves and spawns
/// have left, so that the game can go on.
constexpr std::uint64_t share_for_unknown = 2;

}  // namespace

std::uint64_t SaveMapper::Needs::room_for_unknown(const SceneExtras& extras,
                                                  std::uint64_t size) const {
  const std::uint64_t shared = plan::store_limits(extras, size).shared_bytes;
  return std::min(size - std::min(size, total()), shared - std::min(shared, shared_bytes)) /
         share_for_unknown;
}

bool SaveMapper::is_own_world(std::string_view name) const {
  return name.empty() || rules_.current_name(scope_of::world, hash(name)) ==
                             hash(manifest_.world.name.of(manifest_.schema.text));
}

std::uint32_t SaveMapper::find_level(Id name) const {
  const auto found =
      std::ranges::find(manifest_.levels, rules_.current_level(name),
                        [&](const LevelRecord& level) { return id_of(manifest_.name_of(level)); });
  return found != manifest_.levels.end() ? manifest_.index_of(*found) : no_index;
}

std::uint32_t SaveMapper::find_switch(Id level, Id layer) const {
  level = rules_.current_level(level);
  return rules_.find_switch(level, {rules_.current_name(level.value, layer.value)});
}

std::optional<Loss::Kind> SaveMapper::why_unknown(const SavedObject& object) const {
  if (!object.origin.prefab) {
    const bool is_gone =
        !figures_.is_version_1 && homes_.find(rules_.current_id(object.id)) == no_index;
    return is_gone ? std::optional(Loss::Kind::object) : std::nullopt;
  }
  const Origin origin = current(object.origin);
  const bool is_tombstone = (object.happenings & happened::destroyed) != 0;
  if (!is_tombstone && find_level(object.level) == no_index) {
    return Loss::Kind::level;
  }
  const bool is_abroad = (object.ties & tied::is_abroad) != 0 && !figures_.is_version_1;
  const bool is_baked = !rules_.owners_of(origin.member).empty() &&
                        (is_tombstone || is_abroad ||
                         rules_.can_spawn(origin.prefab, rules_.current_level(object.level)));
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
    owner = schema.find(rules_.current_name(scope_of::structs, field.name_at(0)));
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

bool SaveMapper::has_saved_fields(Owners owners) const {
  return std::ranges::any_of(owners, [&](std::uint32_t owner) {
    return layout_.part_size(manifest_.schema.types[owner]) != 0;
  });
}

void SaveMapper::add_needs(const SavedObject& object, Needs& needs) const {
  if (why_unknown(object)) {
    ByteWriter counter;
    object.write(counter);
    needs.unknown_bytes += Block::room_for(counter.size());
    return;
  }
  const Owners owners = owners_of(object);
  const bool is_spawned = static_cast<bool>(object.origin.prefab);
  const bool has_marks =
      !is_spawned && figures_.is_version_1 && (object.happenings & ~happened::moved) != 0;
  needs.shared_bytes +=
      (is_spawned || (object.happenings & happened::moved) != 0 ? sizeof(Parked) : 0) +
      (has_marks ? sizeof(Block) : 0);
  needs.saved_spawns += is_spawned && has_saved_fields(owners) ? 1U : 0U;
  for (const std::uint32_t owner : owners) {
    bool is_needed = false;
    object.for_each_field([&](const SavedField& field, Bytes /*as_written*/) {
      is_needed = is_needed || find_target(owners, field).owner == owner;
    });
    needs.field_bytes +=
        is_needed ? Block::room_for(layout_.part_size(manifest_.schema.types[owner])) : 0;
  }
  const std::size_t unknown_size = size_of_unknown_fields(object);
  needs.unknown_bytes += unknown_size != 0 ? Block::room_for(unknown_size) : 0;
}

std::size_t SaveMapper::size_of_unknown_fields(const SavedObject& object) const {
  const Owners owners = owners_of(object);
  std::size_t size = 0;
  object.for_each_field([&](const SavedField& field, Bytes as_written) {
    size += find_target(owners, field).leaf ? 0 : as_written.size();
  });
  return size;
}

std::uint64_t SaveMapper::excess_of(const SavedCopies& saved, const CopyGroupRecord& group) {
  std::uint64_t count = 0;
  std::uint64_t size = 0;
  saved.for_each([&](std::uint64_t number) {
    size = group.is_listed != 0 ? plan::listed_copies_bytes(++count) : number / 8 + 1;
  });
  return size > group.size ? align_up(size - group.size, sizeof(Parked)) : 0;
}

Result<SaveMapper::Needs> SaveMapper::needs_of(const SaveFile& save) const {
  if (code_of(save) != Code::ok) {
    return Status(code_of(save), "the save");
  }
  if (!is_own_world(save.world())) {
    return Status(Code::wrong_world, save.world());
  }
  Needs needs;
  needs.must_keep_unknown = save.has_had_overlays();
  save.for_each_layer([&](const SavedLayer& layer) {
    const bool is_kept =
        needs.must_keep_unknown && find_switch(layer.level, layer.layer) == no_index;
    needs.unknown_bytes += is_kept ? Block::room_for(SavedLayer::size) : 0;
  });
  save.for_each_object([&](const SavedObject& object) { add_needs(object, needs); });
  save.for_each_group([&](const SavedCopies& saved, Bytes as_written) {
    const CopyGroupRecord* group = rules_.find_group(rules_.current_id(saved.group));
    needs.field_bytes += group != nullptr ? Block::room_for(group->size) : 0;
    needs.unknown_bytes +=
        group != nullptr ? 2 * excess_of(saved, *group) : Block::room_for(as_written.size());
  });
  return needs;
}

}  // namespace worldbake::detail
