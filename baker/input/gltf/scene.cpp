#include "baker/input/gltf/scene.hpp"

#include <fmt/format.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/input/gltf/accessor.hpp"
#include "baker/input/gltf/extensions.hpp"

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
      const Record node = file.item("nodes", number);
      const std::optional<Record> visibility = find_extension(node, "KHR_node_visibility");
      scene.nodes.push_back({node, number, parent,
                             (!parent || scene.nodes[*parent].is_visible) &&
                                 (!visibility || visibility->flag("visible", true))});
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
  return Matrix::of_columns(to_numbers<16>(node.required("matrix"), "matrix").data());
}

std::optional<std::vector<Transform>> read_instances(const File& file, const Record& node) {
  const std::optional<Record> instancing = find_extension(node, "EXT_mesh_gpu_instancing");
  const std::optional<Record> sources =
      instancing ? instancing->record("attributes") : std::nullopt;
  if (!sources || sources->node().size() == 0 || !node.has("mesh")) {
    return std::nullopt;
  }
  // Any attribute gives the count, even one of a studio's own.
  const Node first = (*sources->node().entries().begin()).value;
  std::vector<Transform> instances(read_floats(file, first).count());
  const auto read = [&](std::string_view key, std::size_t width, auto set) {
    const std::optional<Node> source = sources->find(key);
    const Floats floats = source ? read_finite_floats(file, *source, key, width) : Floats();
    if (source && floats.count() != instances.size()) {
      throw Damage{source->location(), "the attributes of these instances differ in length"};
    }
    for (std::size_t index = 0; index < floats.count(); ++index) {
      set(instances[index], &floats.values[index * width]);
    }
  };
  read("TRANSLATION", 3, [](Transform& each, const float* v) {
    each.position = {v[0], v[1], v[2]};
  });
  read("SCALE", 3, [](Transform& each, const float* v) { each.scale = {v[0], v[1], v[2]}; });
  read("ROTATION", 4, [](Transform& each, const float* v) {
    each.rotation = Rotation::normalised({v[0], v[1], v[2], v[3]}).value_or(Rotation());
  });
  return instances;
}

std::vector<double> rest_weights_of(const File& file, const Record& node) {
  const Record owner = node.has("weights") ? node : file.item("meshes", node.required("mesh"));
  std::vector<double> weights;
  for (const Node weight : owner.items("weights")) {
    weights.push_back(to_number(weight, "a weight"));
  }
  return weights;
}

}  // namespace worldbake::baker::gltf
