#include "worldbake/entity.hpp"

#include "runtime-loader/objects/scene/life_cycle.hpp"
#include "runtime-loader/objects/scene/moving.hpp"
#include "runtime-loader/objects/scene/recording.hpp"
#include "runtime-loader/objects/scene/slots.hpp"
#include "runtime-loader/objects/scene/spawning.hpp"

namespace worldbake {

using detail::no_index;
using detail::SceneState;
using detail::Slot;

std::string_view Entity::level_name() const {
  if (!*this) {
    return {};
  }
  const auto role = static_cast<detail::LevelRole>(slot().level);
  return SceneState::of(*scene_).world.place(role).level()->name();
}

Entity Entity::parent() const {
  return *this && slot().parent != no_index ? Entity(*scene_, slot().parent) : Entity();
}

bool Entity::is_spawned() const {
  return *this && SceneState::of(*scene_).table.is_spawned(handle_.index);
}

void* Entity::find_instance(const char* tag) const {
  if (!has(Slot::constructed)) {
    return nullptr;
  }
  const detail::ClassState& owner = *SceneState::of(*scene_).classes.class_of(slot());
  void* instance = owner.instance_at(slot().class_place);
  return tag == owner.traits.tag ? instance : owner.traits.to_base(instance, tag);
}

Property Entity::part(detail::TypeMatch match) const {
  if (!*this || match.code != Code::ok) {
    return Property(*this ? match.code : why_empty_);
  }
  const std::uint32_t own = slot().group->type_index;
  const std::uint32_t type = match.includes(own) ? own : match.first;
  const std::byte* baked =
      match.count != 0 ? baked_part(SceneState::of(*scene_), slot(), type) : nullptr;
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
  return *this ? move_family(SceneState::of(*scene_), handle_.index, {position, rotation})
               : status();
}

Status Entity::wake() const {
  return *this ? wake_object(SceneState::of(*scene_), handle_.index) : status();
}

// As in Scene::spawn, a spawned object with no children takes a short cut.
[[gnu::flatten]] Status Entity::destroy() const {
  if (!*this) {
    return status();
  }
  SceneState& scene = SceneState::of(*scene_);
  // The index is copied, because this entity may be a member of the instance that is destroyed.
  const std::uint32_t index = handle_.index;
  Slot& own = scene.slots[index];
  if (scene.pass_depth != 0 || !scene.table.is_spawned(index) || own.parent != no_index ||
      own.first_child != no_index) {
    return destroy_family(scene, index);
  }
  {
    const detail::InnerPass pass(scene);
    own.set(Slot::doomed);
    scene.classes.release(own);
    free_spawned(scene, index);
  }
  return {};
}

Entity Entity::find_target(Id id) const {
  if (!*this) {
    return Entity(why_empty_);
  }
  SceneState& scene = SceneState::of(*scene_);
  if (!is_spawned() || !id) {
    return find_entity(scene, id);
  }
  std::uint32_t root = handle_.index;
  while (scene.slots[root].parent != no_index) {
    root = scene.slots[root].parent;
  }
  Id target;
  scene.table.for_family(root, [&](std::uint32_t index) {
    target = scene.table.spawns()[index].origin.member == id ? scene.slots[index].id : target;
  });
  const Entity found = find_entity(scene, target ? target : id);
  return !found && !target && is_in_prefab_of(scene, root, id) ? Entity(Code::destroyed) : found;
}

void Entity::count_owner(int change) const {
  if (is_spawned()) {
    std::uint32_t& count = SceneState::of(*scene_).table.spawns()[handle_.index].owner_count;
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
