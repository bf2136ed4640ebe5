#include "tests/support/gltf_builder.hpp"

#include <cstdint>
#include <span>

#include "worldbake/detail/bytes.hpp"

namespace worldbake::test {

Gltf::Gltf(std::string_view text)
    : root(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
               "nodes": [{"mesh": 0}]})"_json) {
  root.update(nlohmann::json::parse(text));
}

std::size_t Gltf::view(std::string_view bytes) {
  root["bufferViews"].push_back(
      {{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}});
  buffer.append(bytes).append(3 - (bytes.size() + 3) % 4, '\0');
  root["buffers"][0]["byteLength"] = buffer.size();
  return root["bufferViews"].size() - 1;
}

std::size_t Gltf::accessor(std::size_t view_number, std::size_t count, const char* type,
                           int component) {
  root["accessors"].push_back({{"bufferView", view_number},
                               {"count", count},
                               {"type", type},
                               {"componentType", component}});
  return root["accessors"].size() - 1;
}

std::size_t Gltf::floats(const std::vector<float>& all, std::size_t width) {
  constexpr std::array types{"SCALAR", "VEC2", "VEC3", "VEC4"};
  return accessor(view(detail::text_of(std::as_bytes(std::span(all)))), all.size() / width,
                  width == 16 ? "MAT4" : types.at(width - 1));
}

std::size_t Gltf::points(const std::vector<std::array<float, 3>>& all) {
  return accessor(view(detail::text_of(std::as_bytes(std::span(all)))), all.size(), "VEC3");
}

nlohmann::json& Gltf::primitive(std::size_t mesh, std::size_t positions) {
  return root["meshes"][mesh]["primitives"].emplace_back(
      nlohmann::json{{"attributes", {{"POSITION", positions}}}});
}

nlohmann::json& Gltf::triangle(std::size_t mesh) {
  return primitive(mesh, floats({0, 0, 0, 1, 0, 0, 0, 1, 0}, 3));
}

std::size_t Gltf::texture(std::string_view file) {
  const std::size_t number = view(file);
  root["images"].push_back({{"bufferView", number}, {"mimeType", "image/png"}});
  root["textures"].push_back({{"source", root["images"].size() - 1}});
  return root["textures"].size() - 1;
}

void Gltf::track(std::size_t clip, std::size_t node, const char* path, std::size_t times,
                 std::size_t values, const char* interpolation) {
  nlohmann::json& animation = root["animations"][clip];
  animation["samplers"].push_back(
      {{"input", times}, {"output", values}, {"interpolation", interpolation}});
  animation["channels"].push_back({{"sampler", animation["samplers"].size() - 1},
                                   {"target", {{"node", node}, {"path", path}}}});
}

std::string Gltf::glb() const {
  std::string text = root.dump();
  text.append(3 - (text.size() + 3) % 4, ' ');
  const auto word = [](std::size_t value) {
    const auto number = static_cast<std::uint32_t>(value);
    return std::string(detail::text_of(std::as_bytes(std::span(&number, 1))));
  };
  return "glTF" + word(2) + word(28 + text.size() + buffer.size()) + word(text.size()) + "JSON" +
         text + word(buffer.size()) + "BIN" + '\0' + buffer;
}

}  // namespace worldbake::test
