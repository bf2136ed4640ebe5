#include "baker/editors/gltf/node_placement.hpp"

#include <algorithm>
#include <map>

namespace worldbake::baker::editors {
namespace {

/// Whether two matrices differ by no more than an exporter's rounding.
bool are_alike(const Matrix& one, const Matrix& other) {
  const auto is_near = [&](const Vector& first, const Vector& second) {
    const Vector gap{first[0] - second[0], first[1] - second[1], first[2] - second[2]};
    return dot(gap, gap) <= 1e-10 * (dot(first, first) + dot(one.axes[0], one.axes[0]));
  };
  return std::ranges::equal(one.axes, other.axes, is_near) && is_near(one.origin, other.origin);
}

}  // namespace

std::vector<NodePlacement> place_nodes(const gltf::Scene& scene, const Motion& motion) {
  constexpr double tiny_scale = 1.0 / (1 << 20);
  std::vector<NodePlacement> placements;
  std::vector<Matrix> in_scene;
  std::map<std::size_t, Matrix> passed_on;
  for (const gltf::SceneNode& node : scene.nodes) {
    const std::size_t place = placements.size();
    const Matrix above = node.parent ? in_scene[*node.parent] : Matrix();
    const bool inherits = node.parent && passed_on.contains(*node.parent);
    const Matrix own = gltf::matrix_of(node.record);
    const Matrix wanted = inherits ? passed_on.at(*node.parent) * own : own;
    Transform local = inherits ? wanted.split() : gltf::transform_of(node.record);

    const std::span<const Matrix> joints = motion.joints_at_rest(place);
    const Matrix by_joints =
        joints.empty() ? wanted : above.inverse().value_or(Matrix()) * joints[0];
    if (!joints.empty() && !are_alike(by_joints, wanted) && by_joints.inverse()) {
      local = by_joints.split();
      passed_on.emplace(place, Matrix::of(local).inverse().value_or(Matrix()) * wanted);
    } else if (wanted.shears()) {
      passed_on.emplace(place, wanted.shear());
    }
    if (motion.moves(place)) {
      std::ranges::replace(local.scale, 0.0, tiny_scale);
    }
    in_scene.push_back(above * Matrix::of(local));
    placements.push_back(
        {local, node.parent ? placements[*node.parent].in_scene * local : WorldTransform(local)});
  }
  return placements;
}

}  // namespace worldbake::baker::editors
