#ifndef WORLDBAKE_C_SCENE_H
#define WORLDBAKE_C_SCENE_H

#include "worldbake/c/world.h"

// NOLINTBEGIN: this is C.
#ifdef __cplusplus
extern "C" {
#endif

/// Do not move it while it is open. Closing one that has failed to open, or is all zeros, does
/// nothing. A scene that is opened from C has no classes.
typedef struct wb_scene {
  uint64_t opaque[4];
} wb_scene;

typedef struct wb_scene_usage {
  wb_usage spawned, state, moved, travellers, traveller_data, traveller_resources, traveller_gpu;
} wb_scene_usage;

wb_status wb_scene_required_bytes(const wb_world* world, size_t* size);
wb_status wb_scene_open(wb_scene* scene, wb_world* world, void* buffer, size_t size);
void wb_scene_close(wb_scene* scene);
wb_status wb_scene_update(wb_scene* scene, double seconds);
wb_scene_usage wb_scene_usage_of(const wb_scene* scene);
wb_text wb_scene_active_level(const wb_scene* scene);
wb_status wb_scene_set_active_level(wb_scene* scene, const char* name);

/// Zero is the null handle.
typedef uint64_t wb_handle;

/// A live object, or the empty result of a lookup.
typedef struct wb_entity {
  uint64_t opaque[4];
} wb_entity;

/// Zeros are the defaults, and so is a null pointer to the options.
typedef struct wb_spawn_options {
  wb_position position;
  const wb_quat* rotation;
  const char* level;
  bool keep_loaded;
} wb_spawn_options;

/// `entity` may be null.
wb_status wb_scene_spawn(wb_scene* scene, wb_id prefab, const wb_spawn_options* options,
                         wb_entity* entity);

wb_entity wb_scene_find(const wb_scene* scene, const char* name);
wb_entity wb_scene_find_id(const wb_scene* scene, wb_id id);
wb_entity wb_scene_find_handle(const wb_scene* scene, wb_handle handle);
wb_entity wb_scene_find_object(const wb_scene* scene, wb_object object);
wb_entity wb_scene_borrow(wb_scene* scene, wb_id id);
wb_status wb_scene_reset(wb_scene* scene, wb_id id);
wb_status wb_scene_reset_chunk(wb_scene* scene, const char* name);

/// `WB_OK`, or why the entity is empty or has gone.
wb_code wb_entity_code(wb_entity entity);

wb_handle wb_entity_handle(wb_entity entity);
wb_id wb_entity_id(wb_entity entity);
wb_object wb_entity_spawner(wb_entity entity);
wb_position wb_entity_position(wb_entity entity);
wb_quat wb_entity_rotation(wb_entity entity);
wb_text wb_entity_level_name(wb_entity entity);
wb_entity wb_entity_parent(wb_entity entity);
void wb_entity_each_child(wb_entity entity, void (*visit)(void* context, wb_entity child),
                          void* context);
wb_entity wb_entity_resolve(wb_entity entity, wb_id ref);
bool wb_entity_is_spawned(wb_entity entity);
bool wb_entity_is_dormant(wb_entity entity);
bool wb_entity_is_kept_loaded(wb_entity entity);
bool wb_entity_is_doomed(wb_entity entity);
uint64_t wb_entity_user_word(wb_entity entity);
void wb_entity_set_user_word(wb_entity entity, uint64_t word);

/// With a null `rotation`, the object keeps its own.
wb_status wb_entity_move_to(wb_entity entity, wb_position position, const wb_quat* rotation);
wb_status wb_entity_move_to_level(wb_entity entity, const char* level, wb_position position,
                                  const wb_quat* rotation);
wb_status wb_entity_set_parent(wb_entity entity, wb_entity parent);
wb_status wb_entity_leave_parent(wb_entity entity);
wb_status wb_entity_keep_loaded(wb_entity entity, bool is_kept);
wb_status wb_entity_wake(wb_entity entity);
wb_status wb_entity_sleep(wb_entity entity);
wb_status wb_entity_destroy(wb_entity entity);

/// The current value of some bytes of a generated type or struct, or null. It lives until the next
/// change to any object.
const void* wb_entity_current(wb_entity entity, const wb_type* owner, size_t offset, size_t size);

/// For example, `const int32_t* hp = WB_CURRENT(orc, game_Orc, hp)`. The member may lead into a
/// struct, as `stats.hp` does.
#define WB_CURRENT(entity, owner, member)                            \
  wb_entity_current((entity), owner##_type, offsetof(owner, member), \
                    sizeof(WB_CAST(const owner*, NULL)->member))

/// A field of a live object, or a part of one. Use it at once rather than keep it.
typedef struct wb_property {
  uint64_t opaque[28];
} wb_property;

wb_property wb_entity_field(wb_entity entity, const char* name);
wb_property wb_entity_component(wb_entity entity, const char* name);
wb_property wb_property_field(wb_property property, const char* name);
wb_property wb_property_at(wb_property property, size_t index);
wb_value wb_property_value(wb_property property);

wb_status wb_property_set_bool(wb_property property, bool value);
wb_status wb_property_set_int(wb_property property, int64_t value);
wb_status wb_property_set_uint(wb_property property, uint64_t value);
wb_status wb_property_set_double(wb_property property, double value);
wb_status wb_property_set_string(wb_property property, const char* text, size_t size);
wb_status wb_property_set_vec2(wb_property property, wb_vec2 value);
wb_status wb_property_set_vec3(wb_property property, wb_vec3 value);
wb_status wb_property_set_vec4(wb_property property, wb_vec4 value);
wb_status wb_property_set_quat(wb_property property, wb_quat value);
wb_status wb_property_set_color(wb_property property, wb_color value);
wb_status wb_property_set_ref(wb_property property, wb_id object);
wb_status wb_property_set_prefab(wb_property property, wb_id prefab);
wb_status wb_property_set_null(wb_property property);
wb_status wb_property_reset(wb_property property);
wb_status wb_property_push(wb_property property);
wb_status wb_property_erase(wb_property property, size_t index);
wb_status wb_property_revert(wb_property property);

enum { WB_EVERYWHERE, WB_SPHERE, WB_BOX, WB_RAY };

typedef struct wb_shape {
  int32_t kind;
  wb_position position;    ///< A sphere's centre, a box's least corner, or a ray's origin.
  wb_position far_corner;  ///< A box's greatest.
  wb_vec3 direction;
  double length;  ///< A ray's. Zero means that it has no end.
  double radius;  ///< A sphere's, or a ray's.
} wb_shape;

/// What is zero or null does not narrow the search.
typedef struct wb_query {
  const char* type;
  const char* component;
  const char* level;
  wb_id tag;
  bool includes_dormant;
  wb_shape shape;
} wb_query;

/// Calls `visit` for each object that is found, until that returns false. `distance` is zero unless
/// the shape is a ray.
wb_status wb_scene_query(const wb_scene* scene, const wb_query* query,
                         bool (*visit)(void* context, wb_entity entity, double distance),
                         void* context);

enum {
  WB_OBJECTS_ADDED,
  WB_OBJECTS_DESTROYED,
  WB_OBJECTS_UNLOADED,
  WB_OBJECTS_PUT_TO_SLEEP,
  WB_OBJECTS_REPLACED
};

typedef struct wb_object_event {
  int32_t kind;
  const wb_entity* objects;
  size_t count;
} wb_object_event;

#ifdef __cplusplus
}
#endif
// NOLINTEND

#endif
