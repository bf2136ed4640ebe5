#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "worldbake/pose.hpp"
#include "worldbake/resource.hpp"
#include "worldbake/result.hpp"

namespace worldbake {

namespace detail {
struct SkeletonHeader;
}

struct SkeletonNode {
  /// What the tracks of an animation know it by. It is the `id_of` its name, unless that is empty
  /// or shared, so a clip from another file fits if its nodes have the same names.
  Id id;
  std::string_view name;
  std::optional<std::size_t> parent;  ///< A parent comes before its children.
  NodePose rest;
};

/// A node that moves vertices. A mesh's `joints` are the numbers of these.
struct Joint {
  std::size_t node = 0;
  Mat4 inverse_bind;
};

/// A view of a `skeleton` resource, cheap to copy. It lives as long as the resource is loaded.
///
/// The methods that fill the caller's memory give `ok`. If any of that memory is too short, they
/// give `out_of_memory` and write nothing. Any thread may call them.
class Skeleton {
 public:
  /// Takes what `World::resource` gives, and passes on its failure. Otherwise it checks the bytes,
  /// and fails with `wrong_type` or `damaged`.
  static Result<Skeleton> view(const Result<Resource>& resource);

  std::string_view name() const;

  std::size_t node_count() const;

  /// Empty if there is no such node.
  SkeletonNode node(std::size_t place) const;

  std::optional<std::size_t> find_node(Id id) const;
  std::optional<std::size_t> find_node(std::string_view node_name) const {
    return find_node(id_of(node_name));
  }

  std::size_t joint_count() const;

  /// Empty if there is no such joint.
  Joint joint(std::size_t place) const;

  /// Puts each node where its file has it. Start each frame's pose with this.
  Code rest_pose(std::span<NodePose> pose) const;

  /// Gives each node the matrix that takes its own space to its scene's.
  Code node_matrices(std::span<const NodePose> pose, std::span<Mat4> nodes) const;

  /// Gives each joint the matrix that takes a skinned mesh's vertices to the scene's space.
  Code joint_matrices(std::span<const Mat4> nodes, std::span<Mat4> joints) const;

 private:
  explicit Skeleton(const detail::SkeletonHeader& header) : header_(&header) {}

  const detail::SkeletonHeader* header_;
};

}  // namespace worldbake
