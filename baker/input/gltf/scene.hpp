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
  std::optional<std::size_t> parent;  ///< Among the scene's.
};

struct Scene {
  std::optional<Record> record;
  std::vector<SceneNode> nodes;  ///< Each comes after its parent.
};

/// The default scene, else the first, else an empty one. Throws a Damage unless its nodes form
/// trees.
Scene read_scene(const File& file);

/// A node's transform from its parent's space, with a `matrix` split into its parts.
Transform transform_of(const Record& node);

/// The same, with any shear kept.
Matrix matrix_of(const Record& node);

}  // namespace worldbake::baker::gltf
