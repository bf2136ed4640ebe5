#ifndef WORLDBAKE_C_RESOURCES_H
#define WORLDBAKE_C_RESOURCES_H

#include "worldbake/c/values.h"

// NOLINTBEGIN: this is C.
#ifdef __cplusplus
extern "C" {
#endif

// A view, such as wb_texture, is a plain struct that lives as long as its resource is loaded. A
// pointer in one is null if the array is missing, or is on the GPU.

enum {
  WB_RESOURCE_RAW,
  WB_RESOURCE_TEXTURE,
  WB_RESOURCE_MESH,
  WB_RESOURCE_SOUND,
  WB_RESOURCE_MATERIAL,
  WB_RESOURCE_SKELETON,
  WB_RESOURCE_ANIMATION,
};

typedef struct wb_resource {
  wb_id id;
  uint64_t handle;
  wb_bytes bytes;
  wb_bytes facts;
  size_t size;
  int32_t kind;
  bool is_on_gpu;
} wb_resource;

typedef struct wb_piece {
  size_t offset;
  wb_bytes bytes;
} wb_piece;

typedef struct wb_range {
  size_t offset, size;
} wb_range;

/// Reads a resource that is baked with `load: in_pieces`. Any thread may use it at any time.
typedef struct wb_reader {
  uint64_t size;
  uint64_t opaque[8];
} wb_reader;

wb_status wb_reader_read(const wb_reader* reader, uint64_t offset, void* target, size_t size);

enum {
  WB_TEXTURE_RGBA8,
  WB_TEXTURE_BC1,
  WB_TEXTURE_BC3,
  WB_TEXTURE_BC4,
  WB_TEXTURE_BC5,
  WB_TEXTURE_BC7,
  WB_TEXTURE_ASTC4X4,
  WB_TEXTURE_ASTC6X6,
  WB_TEXTURE_ASTC8X8,
  WB_TEXTURE_R8,
  WB_TEXTURE_RG8,
  WB_TEXTURE_R16,
  WB_TEXTURE_RGBA16,
};

typedef struct wb_texture {
  int32_t format;
  uint32_t width, height;
  bool is_srgb, is_premultiplied;
  size_t mip_count;
  uint64_t opaque[4];
} wb_texture;

typedef struct wb_mip {
  uint32_t width, height, row_size;
  wb_bytes bytes;
  wb_range range;
} wb_mip;

typedef struct wb_mip_rows {
  uint32_t y, height;
  wb_bytes bytes;
} wb_mip_rows;

wb_status wb_texture_view(const wb_resource* resource, wb_texture* texture);
wb_mip wb_texture_mip(const wb_texture* texture, size_t index);
wb_mip_rows wb_texture_rows_in(const wb_texture* texture, const wb_piece* piece, size_t mip);

typedef struct wb_bounds {
  wb_vec3 min, max;
} wb_bounds;

typedef struct wb_mesh_layout {
  wb_range positions, normals, tangents, uvs, second_uvs, colors, indices;
  wb_range joints, weights, morph_positions, morph_normals, morph_tangents;
} wb_mesh_layout;

/// A position or a UV is `origin + step * steps`.
typedef struct wb_mesh_grids {
  wb_vec3 position_origin;
  float position_step;
  wb_vec2 uv_origin, uv_step, second_uv_origin, second_uv_step;
} wb_mesh_grids;

/// The vertices of a quantised mesh. UVs have two numbers for each vertex, and the others four.
typedef struct wb_quantized_vertices {
  const uint16_t* positions;
  const int8_t* normals;
  const int8_t* tangents;
  const uint16_t* uvs;
  const uint16_t* second_uvs;
  const uint8_t* weights[2];
} wb_quantized_vertices;

typedef struct wb_mesh {
  wb_bounds bounds;
  wb_mesh_layout layout;
  size_t vertex_count, index_count;
  size_t index_size;  ///< 2 or 4 bytes.
  size_t submesh_count, lod_count, joint_set_count, joint_count, morph_target_count;
  const wb_vec3* positions;
  const wb_vec3* normals;
  const wb_vec4* tangents;
  const wb_vec2* uvs;
  const wb_vec2* second_uvs;
  const wb_color* colors;
  const uint16_t* joints[2];  ///< Each set has four for each vertex.
  const wb_vec4* weights[2];
  const void* indices;
  bool is_quantized;  ///< If so, `quantized` stands in for the arrays of floats.
  wb_quantized_vertices quantized;
  wb_mesh_grids grids;
  uint64_t opaque[4];
} wb_mesh;

typedef struct wb_submesh {
  uint32_t first_index, index_count;
  wb_text material;
  wb_bounds bounds;
  wb_id material_resource;
} wb_submesh;

typedef struct wb_mesh_lod {
  float error;
  size_t index_count;
  wb_range range;
  const void* indices;
} wb_mesh_lod;

typedef struct wb_morph_target {
  wb_text name;
  float weight;
  const wb_vec3* positions;
  const wb_vec3* normals;
  const wb_vec3* tangents;
} wb_morph_target;

wb_status wb_mesh_view(const wb_resource* resource, wb_mesh* mesh);
wb_submesh wb_mesh_submesh(const wb_mesh* mesh, size_t index, size_t lod);
wb_mesh_lod wb_mesh_lod_at(const wb_mesh* mesh, size_t level);
size_t wb_mesh_lod_for(const wb_mesh* mesh, float error);
wb_morph_target wb_mesh_morph_target(const wb_mesh* mesh, size_t index);

enum { WB_ALPHA_OPAQUE, WB_ALPHA_MASK, WB_ALPHA_BLEND };
enum { WB_WRAP_REPEAT, WB_WRAP_CLAMP, WB_WRAP_MIRROR };
enum { WB_FILTER_LINEAR, WB_FILTER_NEAREST, WB_FILTER_NONE };

typedef struct wb_material {
  wb_text name, extras, extensions;
  wb_vec4 base_color;
  float metallic, roughness;
  wb_vec3 emissive;
  float emissive_strength;
  int32_t alpha_mode;
  float alpha_cutoff;
  bool is_double_sided, is_unlit;
  size_t slot_count;
  uint64_t opaque[4];
} wb_material;

typedef struct wb_sampler {
  uint8_t wrap_u, wrap_v, magnify, minify, between_mips;
} wb_sampler;

typedef struct wb_uv_transform {
  wb_vec2 u, v, offset;
} wb_uv_transform;

typedef struct wb_texture_slot {
  wb_text name;
  wb_id texture;  ///< This is zero if there is no such slot.
  uint32_t uv_set;
  wb_sampler sampler;
  wb_uv_transform transform;
  float scale;
} wb_texture_slot;

wb_status wb_material_view(const wb_resource* resource, wb_material* material);
wb_texture_slot wb_material_slot(const wb_material* material, size_t index);
wb_texture_slot wb_material_find_slot(const wb_material* material, const char* name);

enum {
  WB_SOUND_PCM16,
  WB_SOUND_WAV,
  WB_SOUND_VORBIS,
  WB_SOUND_FLAC,
  WB_SOUND_MP3,
  WB_SOUND_OGG_FLAC,
  WB_SOUND_OPUS,
  WB_SOUND_AIFF,
};
enum { WB_LOOP_FORWARD, WB_LOOP_BACK_AND_FORTH, WB_LOOP_BACKWARD };

typedef struct wb_sound_loop {
  uint64_t start, end;
  uint32_t play_count, direction;
} wb_sound_loop;

typedef struct wb_sound {
  int32_t format;
  uint32_t sample_rate, channel_count, speakers;
  uint64_t frame_count;
  const wb_sound_loop* loops;
  size_t loop_count;
  wb_bytes bytes;
} wb_sound;

wb_status wb_sound_view(const wb_resource* resource, wb_sound* sound);

typedef struct wb_node_pose {
  wb_vec3 translation;
  wb_quat rotation;
  wb_vec3 scale;
} wb_node_pose;

typedef struct wb_skeleton {
  wb_text name;
  size_t node_count, joint_count;
  uint64_t opaque[4];
} wb_skeleton;

/// In place of a node's index, this means none.
#define WB_NO_NODE SIZE_MAX

typedef struct wb_skeleton_node {
  wb_id id;
  wb_text name;
  size_t parent;
  wb_node_pose rest;
} wb_skeleton_node;

typedef struct wb_joint {
  size_t node;
  wb_mat4 inverse_bind;
} wb_joint;

wb_status wb_skeleton_view(const wb_resource* resource, wb_skeleton* skeleton);
wb_skeleton_node wb_skeleton_node_at(const wb_skeleton* skeleton, size_t index);
size_t wb_skeleton_find_node(const wb_skeleton* skeleton, wb_id id);
wb_joint wb_skeleton_joint(const wb_skeleton* skeleton, size_t index);

/// `pose` and `nodes` have `node_count` items, and `joints` has `joint_count`.
wb_code wb_skeleton_rest_pose(const wb_skeleton* skeleton, wb_node_pose* pose, size_t node_count);
wb_code wb_skeleton_node_matrices(const wb_skeleton* skeleton, const wb_node_pose* pose,
                                  wb_mat4* nodes, size_t node_count);
wb_code wb_skeleton_joint_matrices(const wb_skeleton* skeleton, const wb_mat4* nodes,
                                   size_t node_count, wb_mat4* joints, size_t joint_count);
void wb_blend_poses(wb_node_pose* pose, const wb_node_pose* other, size_t node_count, float share);

enum { WB_TRACK_TRANSLATION, WB_TRACK_ROTATION, WB_TRACK_SCALE, WB_TRACK_WEIGHTS, WB_TRACK_OTHER };
enum { WB_INTERPOLATION_LINEAR, WB_INTERPOLATION_STEP, WB_INTERPOLATION_CUBIC_SPLINE };

typedef struct wb_animation {
  wb_text name;
  float duration;
  size_t track_count;
  uint64_t opaque[4];
} wb_animation;

typedef struct wb_track {
  wb_id node;
  wb_text target;
  int32_t property, interpolation;
  size_t width, time_count, value_count;
  const float* times;
  const float* values;
} wb_track;

wb_status wb_animation_view(const wb_resource* resource, wb_animation* animation);
wb_track wb_animation_track(const wb_animation* animation, size_t index);
wb_code wb_animation_sample_pose(const wb_animation* animation, float seconds,
                                 const wb_skeleton* skeleton, wb_node_pose* pose, size_t count);
wb_code wb_animation_sample_weights(const wb_animation* animation, float seconds, wb_id node,
                                    float* weights, size_t count);
wb_code wb_animation_sample_track(const wb_animation* animation, float seconds, size_t index,
                                  float* value, size_t count);

#ifdef __cplusplus
}
#endif
// NOLINTEND

#endif
