// Live objects, and their properties.

#include "runtime-loader/c/conversions.hpp"

namespace worldbake::c {
namespace {

/// This reaches the scene's state, as a typed entity does.
struct AnyLive : Entity {
  explicit AnyLive(const Entity& entity) : Entity(entity) {}

  using Entity::core;
};

Quat rotation_for(const Entity& entity, const wb_quat* rotation) {
  return rotation != nullptr ? from_c<Quat>(*rotation) : entity.rotation();
}

template <class New>
wb_status set_property(const wb_property& property, const New& value) {
  return to_c(view_in<Property>(property).set(value));
}

}  // namespace

extern "C" {

wb_code wb_entity_code(wb_entity entity) {
  return to_c(view_in<Entity>(entity).status().code());
}

wb_handle wb_entity_handle(wb_entity entity) {
  return to_c(view_in<Entity>(entity).handle());
}

wb_id wb_entity_id(wb_entity entity) {
  return to_c(view_in<Entity>(entity).id());
}

wb_object wb_entity_spawner(wb_entity entity) {
  return to_c(view_in<Entity>(entity).spawner());
}

wb_position wb_entity_position(wb_entity entity) {
  return to_c(view_in<Entity>(entity).position());
}

wb_quat wb_entity_rotation(wb_entity entity) {
  return to_c(view_in<Entity>(entity).rotation());
}

wb_text wb_entity_level_name(wb_entity entity) {
  return to_c(view_in<Entity>(entity).level_name());
}

wb_entity wb_entity_parent(wb_entity entity) {
  return to_c(view_in<Entity>(entity).parent());
}

bool wb_entity_is_spawned(wb_entity entity) {
  return view_in<Entity>(entity).is_spawned();
}

bool wb_entity_is_dormant(wb_entity entity) {
  return view_in<Entity>(entity).is_dormant();
}

bool wb_entity_is_kept_loaded(wb_entity entity) {
  return view_in<Entity>(entity).is_kept_loaded();
}

bool wb_entity_is_doomed(wb_entity entity) {
  return view_in<Entity>(entity).is_doomed();
}

uint64_t wb_entity_user_word(wb_entity entity) {
  return view_in<Entity>(entity).user_word();
}

wb_status wb_entity_leave_parent(wb_entity entity) {
  return to_c(view_in<Entity>(entity).leave_parent());
}

wb_status wb_entity_wake(wb_entity entity) {
  return to_c(view_in<Entity>(entity).wake());
}

wb_status wb_entity_sleep(wb_entity entity) {
  return to_c(view_in<Entity>(entity).sleep());
}

wb_status wb_entity_destroy(wb_entity entity) {
  return to_c(view_in<Entity>(entity).destroy());
}

void wb_entity_each_child(wb_entity entity, void (*visit)(void* context, wb_entity child),
                          void* context) {
  view_in<Entity>(entity).for_each_child([&](const Entity& child) { visit(context, to_c(child)); });
}

wb_entity wb_entity_resolve(wb_entity entity, wb_id ref) {
  return to_c(view_in<Entity>(entity).resolve(Ref<>{Id{ref}}));
}

void wb_entity_set_user_word(wb_entity entity, uint64_t word) {
  view_in<Entity>(entity).set_user_word(word);
}

wb_status wb_entity_move_to(wb_entity entity, wb_position position, const wb_quat* rotation) {
  const auto own = view_in<Entity>(entity);
  return to_c(own.move_to(from_c<Position>(position), rotation_for(own, rotation)));
}

wb_status wb_entity_move_to_level(wb_entity entity, const char* level, wb_position position,
                                  const wb_quat* rotation) {
  const auto own = view_in<Entity>(entity);
  return to_c(
      own.move_to_level(text_at(level), from_c<Position>(position), rotation_for(own, rotation)));
}

wb_status wb_entity_set_parent(wb_entity entity, wb_entity parent) {
  return to_c(view_in<Entity>(entity).set_parent(view_in<Entity>(parent)));
}

wb_status wb_entity_keep_loaded(wb_entity entity, bool is_kept) {
  return to_c(view_in<Entity>(entity).keep_loaded(is_kept));
}

const void* wb_entity_current(wb_entity entity, const wb_type* owner, size_t offset, size_t size) {
  const AnyLive own(view_in<Entity>(entity));
  return detail::current_bytes(own.core(), own.handle(), expectation_of(owner),
                               static_cast<std::uint32_t>(offset),
                               static_cast<std::uint32_t>(size));
}

wb_property wb_entity_field(wb_entity entity, const char* name) {
  return holding<wb_property>(view_in<Entity>(entity)[text_at(name)]);
}

wb_property wb_entity_component(wb_entity entity, const char* name) {
  return holding<wb_property>(view_in<Entity>(entity).component(text_at(name)));
}

wb_property wb_property_field(wb_property property, const char* name) {
  return holding<wb_property>(view_in<Property>(property)[text_at(name)]);
}

wb_property wb_property_at(wb_property property, size_t index) {
  return holding<wb_property>(view_in<Property>(property).at(index));
}

wb_value wb_property_value(wb_property property) {
  return to_c(view_in<Property>(property).value());
}

wb_status wb_property_reset(wb_property property) {
  return to_c(view_in<Property>(property).reset());
}

wb_status wb_property_push(wb_property property) {
  return to_c(view_in<Property>(property).push());
}

wb_status wb_property_revert(wb_property property) {
  return to_c(view_in<Property>(property).revert());
}

wb_status wb_property_set_bool(wb_property property, bool value) {
  return set_property(property, value);
}

wb_status wb_property_set_int(wb_property property, int64_t value) {
  return set_property(property, value);
}

wb_status wb_property_set_uint(wb_property property, uint64_t value) {
  return set_property(property, value);
}

wb_status wb_property_set_double(wb_property property, double value) {
  return set_property(property, value);
}

wb_status wb_property_set_vec2(wb_property property, wb_vec2 value) {
  return set_property(property, from_c<Vec2>(value));
}

wb_status wb_property_set_vec3(wb_property property, wb_vec3 value) {
  return set_property(property, from_c<Vec3>(value));
}

wb_status wb_property_set_vec4(wb_property property, wb_vec4 value) {
  return set_property(property, from_c<Vec4>(value));
}

wb_status wb_property_set_quat(wb_property property, wb_quat value) {
  return set_property(property, from_c<Quat>(value));
}

wb_status wb_property_set_color(wb_property property, wb_color value) {
  return set_property(property, from_c<Color>(value));
}

wb_status wb_property_set_string(wb_property property, const char* text, size_t size) {
  return set_property(property, std::string_view(text, size));
}

wb_status wb_property_set_ref(wb_property property, wb_id object) {
  return set_property(property, Ref<>{Id{object}});
}

wb_status wb_property_set_prefab(wb_property property, wb_id prefab) {
  return set_property(property, PrefabRef<>{Id{prefab}});
}

wb_status wb_property_set_null(wb_property property) {
  return set_property(property, std::nullopt);
}

wb_status wb_property_erase(wb_property property, size_t index) {
  return to_c(view_in<Property>(property).erase(index));
}

}  // extern "C"
}  // namespace worldbake::c
