// Statuses, ids, and the reading of objects and values.

#include "runtime-loader/c/conversions.hpp"

namespace worldbake::c {
namespace {

static_assert(WB_OVERLAY_MISFIT == static_cast<int>(Code::overlay_misfit));
static_assert(WB_KIND_OPTIONAL == static_cast<int>(Kind::optional));

/// A number that is no code gives one that has no name.
Code code_of(wb_code code) {
  constexpr wb_code unknown = 0xFF;
  return static_cast<Code>(code >= 0 && code < unknown ? code : unknown);
}

template <class T, class Target>
bool give_if_set(const std::optional<T>& value, Target* target) {
  if (value) {
    *target = to_c(*value);
  }
  return value.has_value();
}

struct Walk {
  Objects<> range;
  Objects<>::Iterator next = range.begin();
};

/// The fields of an object of any type.
struct AnyFields {};

}  // namespace

wb_status to_c(const Status& status) {
  wb_status plain{to_c(status.code()), {}};
  std::string_view(status.subject()).copy(plain.subject, sizeof(plain.subject) - 1);
  return plain;
}

void begin_walk(const Objects<>& range, wb_objects* objects) {
  new (place_in<Walk>(objects)) Walk{range};
}

extern "C" {

const char* wb_code_name(wb_code code) {
  return name_of(code_of(code));
}

const char* wb_code_describe(wb_code code) {
  return describe(code_of(code));
}

wb_id wb_id_of(const char* name) {
  return id_of(text_at(name)).value;
}

wb_id wb_prefab_id(const char* name) {
  return id_of("", text_at(name)).value;
}

int32_t wb_value_kind(wb_value value) {
  return to_c(view_in<Value>(value).kind());
}

wb_text wb_value_type_name(wb_value value) {
  return to_c(view_in<Value>(value).type_name());
}

bool wb_value_as_bool(wb_value value, bool* result) {
  return give_if_set(view_in<Value>(value).as_bool(), result);
}

bool wb_value_as_int(wb_value value, int64_t* result) {
  return give_if_set(view_in<Value>(value).as_int(), result);
}

bool wb_value_as_uint(wb_value value, uint64_t* result) {
  return give_if_set(view_in<Value>(value).as_uint(), result);
}

bool wb_value_as_double(wb_value value, double* result) {
  return give_if_set(view_in<Value>(value).as_double(), result);
}

bool wb_value_as_string(wb_value value, wb_text* result) {
  return give_if_set(view_in<Value>(value).as_string(), result);
}

bool wb_value_as_vec2(wb_value value, wb_vec2* result) {
  return give_if_set(view_in<Value>(value).as_vec2(), result);
}

bool wb_value_as_vec3(wb_value value, wb_vec3* result) {
  return give_if_set(view_in<Value>(value).as_vec3(), result);
}

bool wb_value_as_vec4(wb_value value, wb_vec4* result) {
  return give_if_set(view_in<Value>(value).as_vec4(), result);
}

bool wb_value_as_quat(wb_value value, wb_quat* result) {
  return give_if_set(view_in<Value>(value).as_quat(), result);
}

bool wb_value_as_color(wb_value value, wb_color* result) {
  return give_if_set(view_in<Value>(value).as_color(), result);
}

bool wb_value_as_id(wb_value value, wb_id* result) {
  return give_if_set(view_in<Value>(value).as_id(), result);
}

bool wb_value_resource_kind(wb_value value, int32_t* result) {
  return give_if_set(view_in<Value>(value).resource_kind(), result);
}

bool wb_value_count_values(wb_value value, size_t limit, size_t* result) {
  return give_if_set(view_in<Value>(value).count_values(limit), result);
}

size_t wb_value_size(wb_value value) {
  return view_in<Value>(value).size();
}

wb_value wb_value_at(wb_value value, size_t index) {
  return to_c(view_in<Value>(value).at(index));
}

wb_text wb_value_name_at(wb_value value, size_t index) {
  return to_c(view_in<Value>(value).name_at(index));
}

wb_value wb_value_member(wb_value value, const char* name) {
  return to_c(view_in<Value>(value)[text_at(name)]);
}

wb_code wb_object_code(wb_object object) {
  return to_c(view_in<Object>(object).status().code());
}

wb_id wb_object_id(wb_object object) {
  return to_c(view_in<Object>(object).id());
}

wb_id wb_object_parent(wb_object object) {
  return to_c(view_in<Object>(object).parent());
}

wb_position wb_object_position(wb_object object) {
  return to_c(view_in<Object>(object).position());
}

wb_quat wb_object_rotation(wb_object object) {
  return to_c(view_in<Object>(object).rotation());
}

wb_vec3 wb_object_scale(wb_object object) {
  return to_c(view_in<Object>(object).scale());
}

float wb_object_radius(wb_object object) {
  return view_in<Object>(object).radius();
}

bool wb_object_is_dormant(wb_object object) {
  return view_in<Object>(object).is_dormant();
}

wb_text wb_object_type_name(wb_object object) {
  return to_c(view_in<Object>(object).type_name());
}

wb_value wb_object_fields(wb_object object) {
  return to_c(view_in<Object>(object).fields());
}

size_t wb_object_component_count(wb_object object) {
  return view_in<Object>(object).component_count();
}

const wb_id* wb_object_tags(wb_object object, size_t* count) {
  const std::span<const Id> tags = view_in<Object>(object).tags();
  *count = tags.size();
  return to_c(tags);
}

bool wb_object_has_tag(wb_object object, wb_id tag) {
  return view_in<Object>(object).has_tag(Id{tag});
}

bool wb_object_is(wb_object object, const char* type) {
  return view_in<Object>(object).is(text_at(type));
}

wb_value wb_object_field(wb_object object, const char* name) {
  return to_c(view_in<Object>(object)[text_at(name)]);
}

wb_value wb_object_component(wb_object object, const char* name) {
  return to_c(view_in<Object>(object).component(text_at(name)));
}

wb_value wb_object_component_at(wb_object object, size_t index) {
  return to_c(view_in<Object>(object).component_at(index));
}

const void* wb_object_as(wb_object object, const wb_type* type) {
  const auto view = view_in<Object>(object);
  if (!view) {
    return nullptr;
  }
  const detail::ObjectPlace& place = view.place();
  const detail::TypeMatch match = detail::match_type(place.schema, *expectation_of(type));
  if (match.includes(place.group->type_index)) {
    return &*Typed<AnyFields>(place);
  }
  return detail::find_component(place, match);
}

bool wb_objects_next(wb_objects* objects, wb_object* object) {
  Walk& walk = held_in<Walk>(objects);
  if (walk.next == walk.range.end()) {
    return false;
  }
  *object = to_c(*walk.next);
  ++walk.next;
  return true;
}

}  // extern "C"
}  // namespace worldbake::c
