#include "tests/baker/cooking/random_rig.hpp"

#include <cmath>
#include <numeric>
#include <random>

#include "tests/baker/cooking/cooked.hpp"

namespace worldbake::test {
namespace {

constexpr std::size_t rig_vertices = 6;

class RigMaker {
 public:
  explicit RigMaker(unsigned seed) : random_(seed) {}

  Gltf make() {
    for (std::size_t node = 0; node <= rigid_node; ++node) {
      add_node(node);
    }
    add_skin();
    return gltf_;
  }

 private:
  std::vector<float> numbers(std::size_t count, float least = -1) {
    std::vector<float> all(count);
    std::ranges::generate(
        all, [&] { return least + (1 - least) * static_cast<float>(random_() % 1000) / 1000; });
    return all;
  }

  /// So many values of a property, one after another.
  std::vector<float> values(std::string_view path, std::size_t count) {
    if (path != "rotation") {
      return numbers(count * (path == "weights" ? 2 : 3), path == "scale" ? 0.6F : -1);
    }
    std::vector<float> all = numbers(4 * count);
    for (std::size_t first = 0; first < all.size(); first += 4) {
      const std::span parts(&all[first], 4);
      const float length =
          std::sqrt(std::inner_product(parts.begin(), parts.end(), parts.begin(), 0.0F));
      std::ranges::for_each(parts, [&](float& part) { part /= length; });
    }
    return all;
  }

  void add_property(std::size_t node, const char* path) {
    constexpr std::array kinds{"STEP", "LINEAR", "CUBICSPLINE"};
    gltf_.root["nodes"][node][path] = values(path, 1);
    if (const std::size_t kind = random_() % (node == 0 ? 3 : 6); kind < kinds.size()) {
      std::vector<float> times = numbers(1 + random_() % 4, 0.1F);
      std::partial_sum(times.begin(), times.end(), times.begin());
      const std::size_t width = path[0] == 'w' ? 1 : gltf_.root["nodes"][node][path].size();
      const std::size_t input = gltf_.floats(times, 1);
      gltf_.track(0, node, path, input,
                  gltf_.floats(values(path, times.size() * (kind == 2 ? 3 : 1)), width),
                  kinds[kind]);
    }
  }

  void add_node(std::size_t node) {
    gltf_.root["nodes"][node] = {{"name", "n" + std::to_string(node)}};
    if (node != 0) {
      gltf_.root["nodes"][random_() % node]["children"].push_back(node);
    }
    for (const char* path : {"translation", "rotation", "scale"}) {
      add_property(node, path);
    }
    if (node >= skinned_node) {
      gltf_.root["nodes"][node]["mesh"] = node - skinned_node;
      add_property(node, "weights");
      const auto points = [&] { return gltf_.floats(numbers(3 * rig_vertices), 3); };
      nlohmann::json& primitive = gltf_.primitive(node - skinned_node, points());
      primitive["targets"] = {{{"POSITION", points()}}, {{"POSITION", points()}}};
    }
  }

  void add_skin() {
    std::vector<float> matrices;
    for (std::size_t joint = 0; joint < skinned_node; ++joint) {
      const std::vector<float> n = numbers(5);
      matrices.insert(matrices.end(),
                      {1, n[0] / 2, 0, 0, 0, 1, n[1] / 2, 0, 0, 0, 1, 0, n[2], n[3], n[4], 1});
    }
    gltf_.root["skins"][0] = {{"joints", {3, 0, 5, 1, 4, 2}},
                              {"inverseBindMatrices", gltf_.floats(matrices, 16)}};
    gltf_.root["nodes"][skinned_node]["skin"] = 0;
    add_joint_set("0", {0.0625, 0.25, 0, 0.1875});
    add_joint_set("1", {0.125, 0.125, 0.25, 0});
  }

  void add_joint_set(const std::string& set, const std::array<float, 4>& shares) {
    std::vector<std::uint16_t> joints;
    std::vector<float> weights;
    for (std::size_t each = 0; each < 4 * rig_vertices; ++each) {
      joints.push_back(static_cast<std::uint16_t>(random_() % skinned_node));
      weights.push_back(shares[each % 4]);
    }
    gltf_.root["meshes"][0]["primitives"][0]["attributes"].update(
        {{"JOINTS_" + set,
          gltf_.accessor(gltf_.view(bytes_of(joints)), rig_vertices, "VEC4", 5123)},
         {"WEIGHTS_" + set, gltf_.floats(weights, 4)}});
  }

  std::mt19937 random_;
  Gltf gltf_;
};

}  // namespace

Gltf random_rig(unsigned seed) {
  return RigMaker(seed).make();
}

}  // namespace worldbake::test
