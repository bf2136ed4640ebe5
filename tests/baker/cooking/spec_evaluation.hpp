#pragma once

// Poses a glTF scene just as the specification's section 3.7.3, section 3.11 and appendix C say,
// in doubles, with none of worldbake's code.

#include <array>
#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "tests/support/gltf_builder.hpp"

namespace worldbake::test::spec {

using Numbers = std::vector<double>;
using Point = std::array<double, 3>;

/// A file whose accessors are all of floats or unsigned shorts, at one moment of its first clip.
class PosedScene {
 public:
  PosedScene(const Gltf& gltf, double seconds);

  /// A node's `translation`, `rotation`, `scale` or `weights`.
  Numbers property(std::size_t node, const std::string& name) const;

  /// Where each vertex of the first primitive of a node's mesh is, in the scene.
  std::vector<Point> vertices(std::size_t node) const;

 private:
  Numbers accessor(std::size_t number) const;
  Numbers sample(const nlohmann::json& sampler, bool is_rotation, double seconds) const;
  Point to_scene(std::size_t node, const Point& point) const;
  Point skinned(std::size_t node, std::size_t vertex, const Point& point) const;

  const Gltf& gltf_;
  std::map<std::pair<std::size_t, std::string>, Numbers> animated_;
};

}  // namespace worldbake::test::spec
