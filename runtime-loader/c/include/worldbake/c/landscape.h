#ifndef WORLDBAKE_C_LANDSCAPE_H
#define WORLDBAKE_C_LANDSCAPE_H

#include "worldbake/c/scene.h"

// NOLINTBEGIN: this is C.
#ifdef __cplusplus
extern "C" {
#endif

// A view lives as long as its object's chunk is loaded.

typedef struct wb_ground {
  wb_position position;
  wb_vec3 normal;
} wb_ground;

typedef struct wb_terrain {
  wb_text name;
  wb_id mesh;
  const uint16_t* samples;
  size_t columns, rows;
  uint64_t opaque[20];
} wb_terrain;

typedef struct wb_terrain_map {
  wb_id texture;
  wb_uv_transform transform;
} wb_terrain_map;

wb_status wb_terrain_view(wb_object object, wb_terrain* terrain);
wb_terrain_map wb_terrain_map_named(const wb_terrain* terrain, const char* name);
wb_position wb_terrain_position_of(const wb_terrain* terrain, size_t column, size_t row);
bool wb_terrain_ground_at(const wb_terrain* terrain, wb_position place, wb_ground* ground);

/// With a null `terrain`, it takes the highest.
wb_status wb_ground_at(wb_level level, wb_position place, const char* terrain, wb_ground* ground);

typedef struct wb_copy_id {
  wb_id group;
  uint64_t number;
} wb_copy_id;

typedef struct wb_copy {
  wb_copy_id id;
  wb_id prefab;
  wb_position position;
  wb_quat rotation;
  wb_vec3 scale;
} wb_copy;

typedef struct wb_instances {
  wb_text name;
  wb_id prefab, group;
  float radius;
  size_t count, mesh_count;
  uint64_t opaque[12];
} wb_instances;

typedef struct wb_instance_mesh {
  wb_id mesh;
  wb_mat4 transform;
} wb_instance_mesh;

wb_status wb_instances_view(wb_object object, wb_instances* instances);
wb_instance_mesh wb_instances_mesh_at(const wb_instances* instances, size_t index);

/// This is all zeros past the end.
wb_copy wb_instances_at(const wb_instances* instances, size_t index);

size_t wb_instances_unpack(const wb_instances* instances, wb_mat4* matrices, size_t count,
                           wb_position origin, size_t first);

typedef struct wb_stand_in {
  wb_id mesh;
  size_t part_count;
  uint64_t opaque[12];
} wb_stand_in;

typedef struct wb_layer_cell {
  wb_text layer;
  int64_t index[2];
} wb_layer_cell;

wb_status wb_stand_in_view(wb_object object, wb_stand_in* stand_in);
wb_layer_cell wb_stand_in_cell_of(const wb_stand_in* stand_in, size_t part);
bool wb_stand_in_is_covered(const wb_stand_in* stand_in, wb_level level, size_t part);

wb_status wb_copies_remove(const wb_scene* scene, wb_copy_id copy);
void wb_copies_put_back(const wb_scene* scene, wb_copy_id copy);
bool wb_copies_is_removed(const wb_scene* scene, wb_copy_id copy);
uint64_t wb_copies_revision(const wb_scene* scene);
size_t wb_copies_unpack(const wb_scene* scene, const wb_instances* instances, wb_mat4* matrices,
                        size_t count, wb_position origin);

/// As `wb_scene_query`. It fails with `WB_OUT_OF_RANGE` unless the shape is a sphere, a box or a
/// ray.
wb_code wb_copies_query(const wb_scene* scene, const wb_shape* shape,
                        bool (*visit)(void* context, const wb_copy* copy, double distance),
                        void* context);

#ifdef __cplusplus
}
#endif
// NOLINTEND

#endif
