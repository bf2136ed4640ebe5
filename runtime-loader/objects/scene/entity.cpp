#include "worldbake/entity.hpp"

#include "runtime-loader/objects/scene/finding.hpp"
#include "runtime-loader/objects/scene/levels.hpp"
#include "runtime-loader/objects/scene/life_cycle.hpp"
#include "runtime-loader/objects/scene/moving.hpp"
#include "runtime-loader/objects/scene/recording.hpp"
#include "runtime-loader/objects/scene/slots.hpp"

namespace worldbake {

using detail::no_index;
using detail::SceneState;
namespace flag = detail::flag;

std::string_view Entity::level_name() const {
  return *this ? name_of_level(SceneState::of(*scene_), level_of(SceneState::of(*scene_), index()))
               : std::string_view();
}

Entity Entity::parent() const {
  if (!*this) {
    return Entity();
  }
  if (has_endless_ancestry(SceneState::of(*scene_), index())) {
    return Entity(Code::damaged);
  }
  const std::uint32_t parent = find_parent(SceneState::of(*scene_), index());
  if (parent != no_index && (has(flag::borrowed) || !scene_->has(parent, flag::borrowed))) {
    return {*scene_, parent};
  }
  return Entity(spawner().parent() && !has(detail::has_left_parent) ? Code::not_loaded
                                                                    : Code::not_present);
}

void Entity::find_children(detail::Finder finder) const {
  if (*this) {
    const detail::InnerPass pass(SceneState::of(*scene_));
    detail::find_children(SceneState::of(*scene_), index(), finder);
  }
}

bool Entity::is_spawned() const {
  return *this && SceneState::of(*scene_).table.is_spawned(index());
}

void* Entity::find_instance(const char* tag) const {
  const std::uint32_t slot = index();
  if (slot == no_index || !scene_->has(slot, flag::constructed)) {
    return nullptr;
  }
  const detail::ClassState& owner = *SceneState::of(*scene_).classes.class_of(slot);
  void* instance = owner.instance_at(scene_->slot_table[slot].link);
  return tag == owner.traits.tag ? instance : owner.traits.to_base(instance, tag);
}

Property Entity::part(detail::TypeMatch match) const {
  if (!*this || match.code != Code::ok) {
    return Property(*this ? match.code : why_empty_);
  }
  const std::uint32_t own = scene_->place_of(index()).group->type_index;
  const std::uint32_t type = match.includes(own) ? own : match.first;
  const std::byte* baked =
      match.count != 0 ? baked_part(SceneState::of(*scene_), index(), type) : nullptr;
  if (baked == nullptr) {
    const bool is_type = match.count != 0 && scene_->schema->types[type].kind == Kind::object;
    return Property(is_type ? Code::wrong_type : Code::not_present);
  }
  return {*scene_, handle_, scene_->schema->types[type], baked};
}

Property Entity::part(const detail::Expectation& owner) const {
  return part(detail::match_type(*this ? scene_->schema : nullptr, owner));
}

Property Entity::fields() const {
  return part(detail::match_type<void>(nullptr));
}

Property Entity::component(std::string_view name) const {
  return part(*this ? detail::match_struct(*scene_->schema, name) : detail::TypeMatch());
}

Status Entity::move_to(const Position& position, const Quat& rotation) const {
  const std::uint32_t slot = index();
  if (slot == no_index) {
    return status();
  }
  SceneState& scene = SceneState::of(*scene_);
  return move_family(scene, slot, level_of(scene, slot), {position, rotation});
}

Status Entity::move_to_level(std::string_view level, const Position& position,
                             const Quat& rotation) const {
  if (!*this) {
    return status();
  }
  SceneState& scene = SceneState::of(*scene_);
  const detail::LevelRecord* record = scene.world.manifest.find_level(level);
  return record != nullptr ? move_family(scene, index(), scene.world.manifest.index_of(*record),
                                         {position, rotation})
                           : Status(Code::unknown_level, level);
}

Status Entity::set_parent(const Entity& parent) const {
  if (!*this || !parent) {
    return *this ? parent.status() : status();
  }
  return change_parent(SceneState::of(*scene_), index(), parent.index());
}

Status Entity::leave_parent() const {
  return *this ? change_parent(SceneState::of(*scene_), index(), no_index) : status();
}

Status Entity::keep_loaded(bool is_kept) const {
  return *this ? set_kept_loaded(SceneState::of(*scene_), index(), is_kept) : status();
}

Status Entity::wake() const {
  return *this ? set_dormant(SceneState::of(*scene_), index(), false) : status();
}

Status Entity::sleep() const {
  return *this ? set_dormant(SceneState::of(*scene_), index(), true) : status();
}

Entity Entity::find_target(Id id) const {
  if (!*this) {
    return Entity(why_empty_);
  }
  SceneState& scene = SceneState::of(*scene_);
  return is_spawned() ? find_from_spawned(scene, index(), id) : find_entity(scene, id);
}

void Entity::count_owner(int change) const {
  if (is_spawned()) {
    std::uint32_t& count = SceneState::of(*scene_).table.spawns()[index()].owner_count;
    count += static_cast<std::uint32_t>(change);
    if (count == 0) {
      static_cast<void>(destroy());  // Destroying a spawned object cannot fail.
    }
  }
}

namespace detail {

TypeMatch match_struct(const SchemaView& schema, std::string_view name) {
  const std::uint32_t type = schema.find(hash(name));
  return type != no_index && schema.types[type].kind == Kind::structure ? TypeMatch{type, 1}
                                                                        : TypeMatch();
}

}  // namespace detail
}  // namespace worldbake
