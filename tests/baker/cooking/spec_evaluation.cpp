#include "tests/baker/cooking/spec_evaluation.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

namespace worldbake::test::spec {
namespace {

Numbers weighted_sum(std::initializer_list<std::pair<double, Numbers>> terms) {
  Numbers sum(terms.begin()->second.size());
  for (const auto& [weight, numbers] : terms) {
    for (std::size_t part = 0; part < sum.size(); ++part) {
      sum[part] += weight * numbers[part];
    }
  }
  return sum;
}

double dot(const Numbers& one, const Numbers& other) {
  return std::inner_product(one.begin(), one.end(), other.begin(), 0.0);
}

Numbers slerp(const Numbers& from, const Numbers& to, double t) {
  const double angle = std::acos(std::min(std::abs(dot(from, to)), 1.0));
  const double sign = dot(from, to) < 0 ? -1 : 1;
  return weighted_sum({{std::sin(angle * (1 - t)) / std::sin(angle), from},
                       {sign * std::sin(angle * t) / std::sin(angle), to}});
}

Point rotated(const Numbers& rotation, const Point& p) {
  const auto [x, y, z, w] = std::array{rotation[0], rotation[1], rotation[2], rotation[3]};
  return {
      (1 - 2 * (y * y + z * z)) * p[0] + 2 * (x * y - z * w) * p[1] + 2 * (x * z + y * w) * p[2],
      2 * (x * y + z * w) * p[0] + (1 - 2 * (x * x + z * z)) * p[1] + 2 * (y * z - x * w) * p[2],
      2 * (x * z - y * w) * p[0] + 2 * (y * z + x * w) * p[1] + (1 - 2 * (x * x + y * y)) * p[2]};
}

}  // namespace

PosedScene::PosedScene(const Gltf& gltf, double seconds) : gltf_(gltf) {
  const nlohmann::json& clip = gltf.root["animations"][0];
  for (const nlohmann::json& channel : clip["channels"]) {
    const nlohmann::json& target = channel["target"];
    animated_[{target["node"], target["path"]}] =
        sample(clip["samplers"][channel["sampler"].get<std::size_t>()],
               target["path"] == "rotation", seconds);
  }
}

Numbers PosedScene::accessor(std::size_t number) const {
  const nlohmann::json& record = gltf_.root["accessors"][number];
  const nlohmann::json& view = gltf_.root["bufferViews"][record["bufferView"].get<std::size_t>()];
  const auto read = [&](auto stored) {
    std::vector<decltype(stored)> all(view["byteLength"].get<std::size_t>() / sizeof(stored));
    std::memcpy(all.data(), &gltf_.buffer[view["byteOffset"]], view["byteLength"]);
    return Numbers(all.begin(), all.end());
  };
  return record["componentType"] == 5126 ? read(float()) : read(std::uint16_t());
}

Numbers PosedScene::sample(const nlohmann::json& sampler, bool is_rotation, double seconds) const {
  const Numbers times = accessor(sampler["input"]);
  const Numbers output = accessor(sampler["output"]);
  const bool is_cubic = sampler["interpolation"] == "CUBICSPLINE";
  const std::size_t width = output.size() / times.size() / (is_cubic ? 3 : 1);
  const auto item = [&](std::size_t key, std::size_t part = 1) {
    const double* first = &output[(is_cubic ? 3 * key + part : key) * width];
    return Numbers(first, first + width);
  };
  std::size_t key = 0;
  while (key + 1 < times.size() && times[key + 1] <= seconds) {
    ++key;
  }
  if (seconds <= times[key] || key + 1 == times.size() || sampler["interpolation"] == "STEP") {
    return item(key);
  }
  const double span = times[key + 1] - times[key];
  const double t = (seconds - times[key]) / span;
  if (!is_cubic) {
    return is_rotation ? slerp(item(key), item(key + 1), t)
                       : weighted_sum({{1 - t, item(key)}, {t, item(key + 1)}});
  }
  const Numbers value = weighted_sum({{2 * t * t * t - 3 * t * t + 1, item(key)},
                                      {span * (t * t * t - 2 * t * t + t), item(key, 2)},
                                      {-2 * t * t * t + 3 * t * t, item(key + 1)},
                                      {span * (t * t * t - t * t), item(key + 1, 0)}});
  return weighted_sum({{is_rotation ? 1 / std::sqrt(dot(value, value)) : 1, value}});
}

Numbers PosedScene::property(std::size_t node, const std::string& name) const {
  const auto found = animated_.find({node, name});
  return found != animated_.end() ? found->second : gltf_.root["nodes"][node][name].get<Numbers>();
}

Point PosedScene::to_scene(std::size_t node, const Point& point) const {
  const Numbers scale = property(node, "scale");
  Point moved = rotated(property(node, "rotation"),
                        {point[0] * scale[0], point[1] * scale[1], point[2] * scale[2]});
  std::ranges::transform(moved, property(node, "translation"), moved.begin(), std::plus());
  for (std::size_t parent = 0; parent < gltf_.root["nodes"].size(); ++parent) {
    const auto children = gltf_.root["nodes"][parent].value("children", std::vector<std::size_t>());
    if (std::ranges::count(children, node) != 0) {
      return to_scene(parent, moved);
    }
  }
  return moved;
}

Point PosedScene::skinned(std::size_t node, std::size_t vertex, const Point& point) const {
  const nlohmann::json& record = gltf_.root["nodes"][node];
  const nlohmann::json& skin = gltf_.root["skins"][record["skin"].get<std::size_t>()];
  const nlohmann::json& attributes =
      gltf_.root["meshes"][record["mesh"].get<std::size_t>()]["primitives"][0]["attributes"];
  const Numbers matrices = accessor(skin["inverseBindMatrices"]);
  Point sum{};
  for (std::size_t each = 0; attributes.contains("JOINTS_" + std::to_string(each / 4)); ++each) {
    const auto number = [&](const std::string& key) {
      return accessor(attributes[key + std::to_string(each / 4)])[4 * vertex + each % 4];
    };
    const auto joint = static_cast<std::size_t>(number("JOINTS_"));
    Point bound{};
    for (std::size_t row = 0; row < 3; ++row) {
      const double* m = &matrices[16 * joint + row];
      bound[row] = m[0] * point[0] + m[4] * point[1] + m[8] * point[2] + m[12];
    }
    std::ranges::transform(
        sum, to_scene(skin["joints"][joint], bound), sum.begin(),
        [&](double total, double part) { return total + number("WEIGHTS_") * part; });
  }
  return sum;
}

std::vector<Point> PosedScene::vertices(std::size_t node) const {
  const nlohmann::json& record = gltf_.root["nodes"][node];
  const nlohmann::json& primitive =
      gltf_.root["meshes"][record["mesh"].get<std::size_t>()]["primitives"][0];
  Numbers all = accessor(primitive["attributes"]["POSITION"]);
  for (std::size_t target = 0; target < primitive["targets"].size(); ++target) {
    all = weighted_sum(
        {{1, all},
         {property(node, "weights")[target], accessor(primitive["targets"][target]["POSITION"])}});
  }
  std::vector<Point> points;
  for (std::size_t vertex = 0; vertex < all.size() / 3; ++vertex) {
    const Point point{all[3 * vertex], all[3 * vertex + 1], all[3 * vertex + 2]};
    points.push_back(record.contains("skin") ? skinned(node, vertex, point)
                                             : to_scene(node, point));
  }
  return points;
}

}  // namespace worldbake::test::spec
