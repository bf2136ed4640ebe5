#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "baker/base/geometry/matrix.hpp"
#include "baker/input/gltf/file.hpp"

namespace worldbake::baker::gltf {

struct SceneNode {
  Record record;
  std::size_t index = 0;              ///< Among the file's nodes.
  std::optional<std::size_t> parent;  ///< The parent's index among the scene's nodes.
  bool is_visible = true;             ///< A node is hidden if any node above it is.
};

struct Scene {
  std::optional<Record> record;
  std::vector<SceneNode> nodes;  ///< Each node comes after its parent.
};

/// Reads the default scene, or else the first scene, or else gives an empty one. Throws a Damage
/// unless the nodes form trees.
Scene read_scene(const File& file);

/// A node's transform, relative to its parent. A `matrix` is split into a position, a rotation and
/// a scale.
Transform transform_of(const Record& node);

/// A node's transform as a matrix, which keeps any shear.
Matrix matrix_of(const Record& node);

/// The transform of each GPU instance of a node's mesh, relative to the node. It gives nothing for
/// a node that draws its mesh just once. The file's buffers must have been read.
std::optional<std::vector<Transform>> read_instances(const File& file, const Record& node);

/// The weights that a node gives its mesh's morph targets while nothing animates them.
std::vector<double> rest_weights_of(const File& file, const Record& node);

}  // namespace worldbake::baker::gltf
