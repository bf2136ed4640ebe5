#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "baker/base/geometry/matrix.hpp"
#include "baker/editors/content/property.hpp"

// What a glTF node can carry. Each becomes a component. A resource is named by a world path, `#`
// and a part.
namespace worldbake::baker::editors {

struct NodeMesh {
  std::string resource;
  Location place;
  std::vector<std::string_view> material_names;
  std::vector<std::string> materials;  ///< The text is empty for a primitive that has none.
  std::vector<double> weights;
  Properties extras;
};

struct NodeLight {
  Location place;
  std::string_view kind;
  Vector color{};
  double intensity = 1;
  std::optional<double> range;
  double inner_cone_angle = 0;
  double outer_cone_angle = 0;
};

struct NodeCamera {
  Location place;
  std::string_view kind;
  double y_fov = 0;
  std::optional<double> aspect_ratio;
  std::array<double, 2> half_size{};
  double z_near = 0;
  std::optional<double> z_far;
};

struct NodeRig {
  std::string skeleton;
  std::size_t node = 0;  ///< The node's number in the skeleton.
  bool is_skinned = false;
  std::vector<std::string> clips;
  Matrix from_scene;  ///< This takes the scene's space to the object's.
  Matrix instance;    ///< This takes a GPU instance's space to its node's.
};

}  // namespace worldbake::baker::editors
