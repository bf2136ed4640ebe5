#include "drawings.hpp"

#include <algorithm>
#include <cmath>

#include "viewer3d_world.hpp"

namespace sample {
namespace {

using worldbake::Mat4;

Mat4 matrix_of(const game::wb_Matrix& matrix) {
  return worldbake::matrix_of(matrix.x, matrix.y, matrix.z, matrix.origin);
}

// A game would sample a character's pose once, for all its meshes.
void apply_pose(const game::wb_Rig& rig, const worldbake::World& world, std::size_t number,
                float seconds, Drawing& drawing) {
  const auto skeleton = worldbake::Skeleton::view(world.resource(rig.skeleton));
  if (!skeleton || rig.node >= skeleton->node_count()) {
    return;
  }
  std::vector<worldbake::NodePose> pose(skeleton->node_count());
  skeleton->rest_pose(pose);
  if (!rig.clips.empty()) {
    if (const auto clip =
            worldbake::Animation::view(world.resource(rig.clips[number % rig.clips.size()]))) {
      const float time = clip->duration() > 0 ? std::fmod(seconds, clip->duration()) : 0;
      clip->sample_pose(time, *skeleton, pose);
      clip->sample_weights(time, skeleton->node(rig.node).id, drawing.weights);
    }
  }
  std::vector<Mat4> nodes(pose.size());
  skeleton->node_matrices(pose, nodes);
  drawing.model = drawing.model * matrix_of(rig.from_scene);
  if (rig.skinned) {
    drawing.joints.resize(skeleton->joint_count());
    skeleton->joint_matrices(nodes, drawing.joints);
  } else {
    drawing.model = drawing.model * nodes[rig.node] * matrix_of(rig.instance);
  }
}

// An object's own materials win, since a prefab's user may have overridden them.
void apply_surface(const game::wb_Surface& surface, Drawing& drawing) {
  for (std::size_t place = 0; place < std::min(surface.materials.size(), drawing.materials.size());
       ++place) {
    drawing.materials[place] =
        surface.materials[place] ? surface.materials[place]->id : worldbake::Id();
  }
  std::copy_n(surface.weights.begin(), std::min(surface.weights.size(), drawing.weights.size()),
              drawing.weights.begin());
}

}  // namespace

Mat4 matrix_of(const worldbake::Object& object, const worldbake::Position& eye) {
  const auto [x, y, z] = object.position();
  const worldbake::Vec3 offset{static_cast<float>(x - eye.x), static_cast<float>(y - eye.y),
                               static_cast<float>(z - eye.z)};
  return worldbake::matrix_of({offset, object.rotation(), object.scale()});
}

float scale_of(const Mat4& matrix) {
  const auto length = [](const worldbake::Vec4& axis) {
    return std::hypot(axis.x, axis.y, axis.z);
  };
  return std::max({length(matrix.x), length(matrix.y), length(matrix.z)});
}

std::vector<std::optional<worldbake::Id>> materials_of(const worldbake::Mesh& mesh) {
  std::vector<std::optional<worldbake::Id>> materials;
  for (std::size_t place = 0; place < mesh.submesh_count(); ++place) {
    materials.emplace_back(mesh.submesh(place).material_resource.id);
  }
  return materials;
}

Drawing drawing_of(const Uploads::GpuMesh& mesh, const worldbake::Object& object,
                   const View& view) {
  const Mat4 model = matrix_of(object, view.eye);
  const float scale = scale_of(model);
  const float error =
      view.error_at({model.origin.x, model.origin.y, model.origin.z}, object.radius() * scale);
  return {&mesh, model, materials_of(mesh.facts), mesh.facts.lod_for(error / scale)};
}

std::vector<Drawing> list_drawings(const worldbake::World& world, const Uploads& uploads,
                                   const View& view, std::size_t clip, float seconds) {
  std::vector<Drawing> drawings;
  for (const worldbake::Object object : world.objects()) {
    const auto shown = object.component<game::wb_Mesh>();
    const auto node = object.component<game::wb_Node>();
    if (!shown || !uploads.meshes.contains(shown->mesh.id) || (node && !node->visible)) {
      continue;
    }
    Drawing& drawing =
        drawings.emplace_back(drawing_of(uploads.meshes.at(shown->mesh.id), object, view));
    drawing.weights.resize(drawing.mesh->facts.morph_target_count());
    if (const auto surface = object.component<game::wb_Surface>()) {
      apply_surface(*surface, drawing);
    }
    if (const auto rig = object.component<game::wb_Rig>()) {
      apply_pose(*rig, world, clip, seconds, drawing);
    }
  }
  return drawings;
}

}  // namespace sample
