// The views of each kind of resource.

#include "runtime-loader/c/conversions.hpp"

namespace worldbake::c {
namespace {

static_assert(WB_RESOURCE_ANIMATION == static_cast<int>(ResourceKind::animation));
static_assert(WB_TEXTURE_RGBA16 == static_cast<int>(TextureFormat::rgba16));
static_assert(WB_SOUND_AIFF == static_cast<int>(SoundFormat::aiff));
static_assert(WB_TRACK_OTHER == static_cast<int>(TrackProperty::other));
static_assert(WB_FILTER_NONE == static_cast<int>(Sampler::MipFilter::none));

Resource resource_in(const wb_resource* plain) {
  return {resource_kind_of(plain->kind),
          bytes_in(plain->bytes),
          Id{plain->id},
          plain->size,
          plain->is_on_gpu,
          plain->handle,
          bytes_in(plain->facts)};
}

wb_texture plain_texture(const Texture& own) {
  return holding(own, wb_texture{to_c(own.format()),
                                 own.width(),
                                 own.height(),
                                 own.is_srgb(),
                                 own.is_premultiplied(),
                                 own.mip_count(),
                                 {}});
}

template <class Number, std::size_t Count>
const Number* numbers_in(std::span<const std::array<Number, Count>> vertices) {
  return vertices.empty() ? nullptr : vertices.front().data();
}

wb_quantized_vertices plain_vertices(const QuantizedVertices& own) {
  return {numbers_in(own.positions),  numbers_in(own.normals),
          numbers_in(own.tangents),   numbers_in(own.uvs),
          numbers_in(own.second_uvs), {numbers_in(own.weights[0]), numbers_in(own.weights[1])}};
}

wb_mesh plain_mesh(const Mesh& own) {
  return holding(own, wb_mesh{to_c(own.bounds()),
                              to_c(own.layout()),
                              own.vertex_count(),
                              own.index_count(),
                              own.index_format() == IndexFormat::u16 ? 2U : 4U,
                              own.submesh_count(),
                              own.lod_count(),
                              own.joint_set_count(),
                              own.joint_count(),
                              own.morph_target_count(),
                              to_c(own.positions()),
                              to_c(own.normals()),
                              to_c(own.tangents()),
                              to_c(own.uvs()),
                              to_c(own.second_uvs()),
                              to_c(own.colors()),
                              {numbers_in(own.joints(0)), numbers_in(own.joints(1))},
                              {to_c(own.weights(0)), to_c(own.weights(1))},
                              to_c(own.index_bytes()).data,
                              own.is_quantized(),
                              plain_vertices(own.quantized()),
                              to_c(own.grids()),
                              {}});
}

wb_material plain_material(const Material& own) {
  const MaterialFactors factors = own.factors();
  return holding(own, wb_material{to_c(own.name()),
                                  to_c(own.extras()),
                                  to_c(own.extensions()),
                                  to_c(factors.base_color),
                                  factors.metallic,
                                  factors.roughness,
                                  to_c(factors.emissive),
                                  factors.emissive_strength,
                                  to_c(factors.alpha_mode),
                                  factors.alpha_cutoff,
                                  factors.is_double_sided,
                                  factors.is_unlit,
                                  own.slot_count(),
                                  {}});
}

wb_texture_slot plain_slot(const TextureSlot& own) {
  return {to_c(own.name),    own.texture.id.value, own.uv_set,
          to_c(own.sampler), to_c(own.transform),  own.scale};
}

wb_sound plain_sound(const Sound& own) {
  return {to_c(own.format()), own.sample_rate(), own.channel_count(), own.speakers(),
          own.frame_count(),  to_c(own.loops()), own.loops().size(),  to_c(own.bytes())};
}

}  // namespace

wb_resource to_c(const Resource& resource) {
  return {resource.id.value, resource.handle,     to_c(resource.bytes), to_c(resource.facts),
          resource.size,     to_c(resource.kind), resource.is_on_gpu};
}

extern "C" {

wb_status wb_texture_view(const wb_resource* resource, wb_texture* texture) {
  return give(Texture::view(resource_in(resource)), texture, plain_texture);
}

wb_mip wb_texture_mip(const wb_texture* texture, size_t index) {
  const Mip mip = view_in<Texture>(*texture).mip(index);
  return {mip.width, mip.height, mip.row_size, to_c(mip.bytes), to_c(mip.range)};
}

wb_mip_rows wb_texture_rows_in(const wb_texture* texture, const wb_piece* piece, size_t mip) {
  const MipRows rows =
      view_in<Texture>(*texture).rows_in({piece->offset, bytes_in(piece->bytes)}, mip);
  return {rows.y, rows.height, to_c(rows.bytes)};
}

wb_status wb_mesh_view(const wb_resource* resource, wb_mesh* mesh) {
  return give(Mesh::view(resource_in(resource)), mesh, plain_mesh);
}

wb_submesh wb_mesh_submesh(const wb_mesh* mesh, size_t index, size_t lod) {
  const Submesh own = view_in<Mesh>(*mesh).submesh(index, lod);
  return {own.first_index, own.index_count, to_c(own.material), to_c(own.bounds),
          own.material_resource.id.value};
}

wb_mesh_lod wb_mesh_lod_at(const wb_mesh* mesh, size_t level) {
  const MeshLod own = view_in<Mesh>(*mesh).lod(level);
  return {own.error, own.index_count, to_c(own.indices), to_c(own.index_bytes).data};
}

size_t wb_mesh_lod_for(const wb_mesh* mesh, float error) {
  return view_in<Mesh>(*mesh).lod_for(error);
}

wb_morph_target wb_mesh_morph_target(const wb_mesh* mesh, size_t index) {
  const MorphTarget own = view_in<Mesh>(*mesh).morph_target(index);
  return {to_c(own.name), own.weight, to_c(own.positions), to_c(own.normals), to_c(own.tangents)};
}

wb_status wb_material_view(const wb_resource* resource, wb_material* material) {
  return give(Material::view(resource_in(resource)), material, plain_material);
}

wb_texture_slot wb_material_slot(const wb_material* material, size_t index) {
  return plain_slot(view_in<Material>(*material).slot(index));
}

wb_texture_slot wb_material_find_slot(const wb_material* material, const char* name) {
  return plain_slot(view_in<Material>(*material).find_slot(text_at(name)).value_or(TextureSlot()));
}

wb_status wb_sound_view(const wb_resource* resource, wb_sound* sound) {
  return give(Sound::view(resource_in(resource)), sound, plain_sound);
}

wb_status wb_skeleton_view(const wb_resource* resource, wb_skeleton* skeleton) {
  return give(Skeleton::view(resource_in(resource)), skeleton, [](const Skeleton& own) {
    return holding(own, wb_skeleton{to_c(own.name()), own.node_count(), own.joint_count(), {}});
  });
}

wb_skeleton_node wb_skeleton_node_at(const wb_skeleton* skeleton, size_t index) {
  const SkeletonNode own = view_in<Skeleton>(*skeleton).node(index);
  return {own.id.value, to_c(own.name), own.parent.value_or(WB_NO_NODE), to_c(own.rest)};
}

size_t wb_skeleton_find_node(const wb_skeleton* skeleton, wb_id id) {
  return view_in<Skeleton>(*skeleton).find_node(Id{id}).value_or(WB_NO_NODE);
}

wb_joint wb_skeleton_joint(const wb_skeleton* skeleton, size_t index) {
  const Joint own = view_in<Skeleton>(*skeleton).joint(index);
  return {own.node, to_c(own.inverse_bind)};
}

wb_code wb_skeleton_rest_pose(const wb_skeleton* skeleton, wb_node_pose* pose, size_t node_count) {
  return to_c(view_in<Skeleton>(*skeleton).rest_pose(array_of<NodePose>(pose, node_count)));
}

wb_code wb_skeleton_node_matrices(const wb_skeleton* skeleton, const wb_node_pose* pose,
                                  wb_mat4* nodes, size_t node_count) {
  return to_c(view_in<Skeleton>(*skeleton).node_matrices(array_of<const NodePose>(pose, node_count),
                                                         array_of<Mat4>(nodes, node_count)));
}

wb_code wb_skeleton_joint_matrices(const wb_skeleton* skeleton, const wb_mat4* nodes,
                                   size_t node_count, wb_mat4* joints, size_t joint_count) {
  return to_c(view_in<Skeleton>(*skeleton).joint_matrices(array_of<const Mat4>(nodes, node_count),
                                                          array_of<Mat4>(joints, joint_count)));
}

void wb_blend_poses(wb_node_pose* pose, const wb_node_pose* other, size_t node_count, float share) {
  blend_poses(array_of<NodePose>(pose, node_count), array_of<const NodePose>(other, node_count),
              share);
}

wb_status wb_animation_view(const wb_resource* resource, wb_animation* animation) {
  return give(Animation::view(resource_in(resource)), animation, [](const Animation& own) {
    return holding(own, wb_animation{to_c(own.name()), own.duration(), own.track_count(), {}});
  });
}

wb_track wb_animation_track(const wb_animation* animation, size_t index) {
  const Track own = view_in<Animation>(*animation).track(index);
  return {own.node.value,          to_c(own.target), to_c(own.property),
          to_c(own.interpolation), own.width,        own.times.size(),
          own.values.size(),       own.times.data(), own.values.data()};
}

wb_code wb_animation_sample_pose(const wb_animation* animation, float seconds,
                                 const wb_skeleton* skeleton, wb_node_pose* pose, size_t count) {
  return to_c(
      view_in<Animation>(*animation)
          .sample_pose(seconds, view_in<Skeleton>(*skeleton), array_of<NodePose>(pose, count)));
}

wb_code wb_animation_sample_weights(const wb_animation* animation, float seconds, wb_id node,
                                    float* weights, size_t count) {
  return to_c(view_in<Animation>(*animation).sample_weights(seconds, Id{node}, {weights, count}));
}

wb_code wb_animation_sample_track(const wb_animation* animation, float seconds, size_t index,
                                  float* value, size_t count) {
  return to_c(view_in<Animation>(*animation).sample_track(seconds, index, {value, count}));
}

}  // extern "C"
}  // namespace worldbake::c
