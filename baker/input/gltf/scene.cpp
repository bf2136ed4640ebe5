#include "baker/input/gltf/scene.hpp"

#include <fmt/core.h>

#include "baker/base/diagnostics/damage.hpp"

namespace worldbake::baker::gltf {

Scene read_scene(const File& file) {
  Scene scene;
  const std::vector<Record> all = file.root().records("scenes");
  if (all.empty()) {
    return scene;
  }
  const std::optional<Node> chosen = file.root().find("scene");
  scene.record = chosen ? file.item("scenes", *chosen) : all.front();
  std::vector<bool> is_listed(file.count("nodes"));
  const auto add_all = [&](Children<Node> list, std::optional<std::size_t> parent) {
    for (const Node index : list) {
      const std::size_t number = file.check_index("nodes", index);
      if (is_listed[number]) {
        throw Damage{index.location(),
                     fmt::format("node {} is in the scene twice; a node has at most one parent, "
                                 "and cannot be inside itself",
                                 number)};
      }
      is_listed[number] = true;
      scene.nodes.push_back({file.item("nodes", index), number, parent});
    }
  };
  add_all(scene.record->items("nodes"), std::nullopt);
  for (std::size_t parent = 0; parent < scene.nodes.size(); ++parent) {
    add_all(scene.nodes[parent].record.items("children"), parent);
  }
  return scene;
}

Transform transform_of(const Record& node) {
  if (node.has("matrix")) {
    return matrix_of(node).split();
  }
  // Exporters write four zeros for a node that is scaled to nothing.
  return {node.numbers<3>("translation", {}),
          Rotation::normalised(node.numbers<4>("rotation", {})).value_or(Rotation()),
          node.numbers<3>("scale", {1, 1, 1})};
}

Matrix matrix_of(const Record& node) {
  if (!node.has("matrix")) {
    return Matrix::of(transform_of(node));
  }
  const auto m = to_numbers<16>(node.required("matrix"), "matrix");
  return {{{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}}}, {m[12], m[13], m[14]}};
}

}  // namespace worldbake::baker::gltf
