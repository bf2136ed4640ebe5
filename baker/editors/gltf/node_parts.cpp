#include "baker/editors/gltf/node_parts.hpp"

#include <algorithm>
#include <numbers>

#include <fmt/format.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/input/gltf/accessor.hpp"
#include "baker/input/gltf/extensions.hpp"
#include "baker/input/gltf/scene.hpp"

namespace worldbake::baker::editors {
namespace {

using Box = std::array<Vector, 2>;

std::optional<double> optional_number(const Record& owner, std::string_view key) {
  return owner.has(key) ? std::optional(owner.number(key)) : std::nullopt;
}

Box union_of(const Box& one, const Box& other) {
  Box both{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    both[0][axis] = std::min(one[0][axis], other[0][axis]);
    both[1][axis] = std::max(one[1][axis], other[1][axis]);
  }
  return both;
}

Box box_of_primitive(const gltf::File& file, const Record& primitive, Node positions) {
  Box moves{};
  for (const Record& target : primitive.records("targets")) {
    if (const std::optional<Node> source = target.find("POSITION")) {
      moves = union_of(moves, gltf::read_extremes(file, *source));
    }
  }
  Box box = gltf::read_extremes(file, positions);
  for (std::size_t end = 0; end < 2; ++end) {
    std::ranges::transform(box[end], moves[end], box[end].begin(), std::plus());
  }
  return box;
}

}  // namespace

Properties read_extras(const Record& owner, Context& context) {
  Properties properties;
  const std::optional<Node> extras = owner.find("extras");
  if (extras && !extras->is_mapping()) {
    context.ignore(extras->location(), "extras that are not JSON objects");
  } else if (extras) {
    for (const auto [key, value] : extras->entries()) {
      set_from_json(property_named(properties, key), value, PropertyKind::real);
    }
  }
  return properties;
}

std::shared_ptr<const NodeMesh> read_node_mesh(const gltf::File& file, const Record& node,
                                               Context& context) {
  const std::optional<Node> index = node.find("mesh");
  if (!index) {
    return nullptr;
  }
  const Record record = file.item("meshes", *index);
  auto mesh = std::make_shared<NodeMesh>();
  mesh->resource = fmt::format("{}#{}", file.path(), file.check_index("meshes", *index));
  mesh->place = index->location();
  mesh->weights = gltf::rest_weights_of(file, node);
  mesh->extras = read_extras(record, context);
  for (const Record& primitive : record.records("primitives")) {
    const std::optional<Node> material = primitive.find("material");
    mesh->material_names.push_back(material ? file.item("materials", *material).text("name") : "");
    mesh->materials.push_back(material ? fmt::format("{}#material:{}", file.path(),
                                                     file.check_index("materials", *material))
                                       : "");
  }
  return mesh;
}

std::shared_ptr<const NodeLight> read_node_light(const gltf::File& file, const Record& node) {
  constexpr std::string_view extension = "KHR_lights_punctual";
  const std::optional<Record> use = gltf::find_extension(node, extension);
  if (!use) {
    return nullptr;
  }
  const std::optional<Record> owner = gltf::find_extension(file.root(), extension);
  const std::optional<Node> lights = owner ? owner->find("lights") : std::nullopt;
  const std::uint32_t number = use->required_count("light");
  if (!lights || !lights->is_sequence() || number >= lights->size()) {
    throw Damage{use->location_of("light"), fmt::format("the file has no light {}", number)};
  }
  const Record light((*lights)[number], "a light");
  const Record cone = light.record("spot").value_or(light);
  return std::make_shared<NodeLight>(NodeLight{
      light.location(), light.required("type").text(), light.numbers<3>("color", {1, 1, 1}),
      light.number("intensity", 1), optional_number(light, "range"), cone.number("innerConeAngle"),
      cone.number("outerConeAngle", std::numbers::pi / 4)});
}

std::shared_ptr<const NodeCamera> read_node_camera(const gltf::File& file, const Record& node) {
  const std::optional<Node> index = node.find("camera");
  if (!index) {
    return nullptr;
  }
  const Record camera = file.item("cameras", *index);
  const std::string_view kind = camera.required("type").text();
  const Record lens(camera.required(kind), kind);
  return std::make_shared<NodeCamera>(NodeCamera{camera.location(),
                                                 kind,
                                                 lens.number("yfov"),
                                                 optional_number(lens, "aspectRatio"),
                                                 {lens.number("xmag"), lens.number("ymag")},
                                                 lens.number("znear"),
                                                 optional_number(lens, "zfar")});
}

std::vector<Vector> corners_of_mesh(const gltf::File& file, const Record& mesh) {
  std::optional<Box> box;
  for (const Record& primitive : mesh.records("primitives")) {
    const std::optional<Record> attributes = primitive.record("attributes");
    if (const auto positions = attributes ? attributes->find("POSITION") : std::nullopt) {
      const Box own = box_of_primitive(file, primitive, *positions);
      box = union_of(box.value_or(own), own);
    }
  }
  std::vector<Vector> corners;
  for (std::size_t corner = 0; box && corner < 8; ++corner) {
    corners.push_back({(*box)[corner % 2][0], (*box)[corner / 2 % 2][1], (*box)[corner / 4][2]});
  }
  return corners;
}

}  // namespace worldbake::baker::editors
