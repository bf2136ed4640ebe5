#ifndef WORLDBAKE_C_OBJECTS_H
#define WORLDBAKE_C_OBJECTS_H

#include "worldbake/c/values.h"

// NOLINTBEGIN: this is C.
#ifdef __cplusplus
extern "C" {
#endif

/// The kinds of values.
enum {
  WB_KIND_NULL,
  WB_KIND_BOOLEAN,
  WB_KIND_I8,
  WB_KIND_I16,
  WB_KIND_I32,
  WB_KIND_I64,
  WB_KIND_U8,
  WB_KIND_U16,
  WB_KIND_U32,
  WB_KIND_U64,
  WB_KIND_F32,
  WB_KIND_F64,
  WB_KIND_STRING,
  WB_KIND_VEC2,
  WB_KIND_VEC3,
  WB_KIND_VEC4,
  WB_KIND_QUAT,
  WB_KIND_COLOR,
  WB_KIND_ENUMERATION,
  WB_KIND_FLAGS,
  WB_KIND_STRUCTURE,
  WB_KIND_OBJECT,
  WB_KIND_REF,
  WB_KIND_PREFAB,
  WB_KIND_RESOURCE,
  WB_KIND_LIST,
  WB_KIND_MAP,
  WB_KIND_OPTIONAL,
};

/// Any baked value, or null.
typedef struct wb_value {
  uint64_t opaque[6];
} wb_value;

int32_t wb_value_kind(wb_value value);
wb_text wb_value_type_name(wb_value value);

/// Each of these returns whether the value is of that sort, and only then sets `result`.
bool wb_value_as_bool(wb_value value, bool* result);
bool wb_value_as_int(wb_value value, int64_t* result);
bool wb_value_as_uint(wb_value value, uint64_t* result);
bool wb_value_as_double(wb_value value, double* result);
bool wb_value_as_string(wb_value value, wb_text* result);
bool wb_value_as_vec2(wb_value value, wb_vec2* result);
bool wb_value_as_vec3(wb_value value, wb_vec3* result);
bool wb_value_as_vec4(wb_value value, wb_vec4* result);
bool wb_value_as_quat(wb_value value, wb_quat* result);
bool wb_value_as_color(wb_value value, wb_color* result);
bool wb_value_as_id(wb_value value, wb_id* result);
bool wb_value_resource_kind(wb_value value, int32_t* result);
bool wb_value_count_values(wb_value value, size_t limit, size_t* result);

size_t wb_value_size(wb_value value);
wb_value wb_value_at(wb_value value, size_t index);
wb_text wb_value_name_at(wb_value value, size_t index);

/// A field, a map's entry or a flag.
wb_value wb_value_member(wb_value value, const char* name);

/// A baked object, or the empty result of a lookup.
typedef struct wb_object {
  uint64_t opaque[6];
} wb_object;

/// `WB_OK`, or why the object is empty.
wb_code wb_object_code(wb_object object);

wb_id wb_object_id(wb_object object);
wb_id wb_object_parent(wb_object object);
wb_position wb_object_position(wb_object object);
wb_quat wb_object_rotation(wb_object object);
wb_vec3 wb_object_scale(wb_object object);
float wb_object_radius(wb_object object);
bool wb_object_is_dormant(wb_object object);
const wb_id* wb_object_tags(wb_object object, size_t* count);
bool wb_object_has_tag(wb_object object, wb_id tag);
wb_text wb_object_type_name(wb_object object);
bool wb_object_is(wb_object object, const char* type);

wb_value wb_object_fields(wb_object object);
wb_value wb_object_field(wb_object object, const char* name);
wb_value wb_object_component(wb_object object, const char* name);
size_t wb_object_component_count(wb_object object);
wb_value wb_object_component_at(wb_object object, size_t index);

/// The object's fields if it is of a generated type, or its component of a generated struct. It is
/// null otherwise, and if the layout has changed.
const void* wb_object_as(wb_object object, const wb_type* type);

/// A walk of some loaded objects. It is good until something is next loaded or unloaded, and must
/// not be copied or moved once it has been begun.
typedef struct wb_objects {
  uint64_t opaque[40];
} wb_objects;

/// Returns false at the end.
bool wb_objects_next(wb_objects* objects, wb_object* object);

#ifdef __cplusplus
}
#endif
// NOLINTEND

#endif
