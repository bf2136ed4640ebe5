#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

namespace worldbake::test {

/// Puts a glTF file together. The methods that add something give its index.
struct Gltf {
  /// `text` is JSON with any keys besides `asset`. Unless it says otherwise, the scene is one node,
  /// which shows the first mesh.
  explicit Gltf(std::string_view text = "{}");

  std::size_t view(std::string_view bytes);
  std::size_t accessor(std::size_t view_number, std::size_t count, const char* type,
                       int component = 5126);

  /// An accessor whose elements have `width` floats each.
  std::size_t floats(const std::vector<float>& all, std::size_t width);
  std::size_t points(const std::vector<std::array<float, 3>>& all);

  nlohmann::json& primitive(std::size_t mesh, std::size_t positions);

  /// Adds a primitive whose corners are the origin, (1, 0, 0) and (0, 1, 0).
  nlohmann::json& triangle(std::size_t mesh = 0);

  /// Embeds an image file, and adds a texture for it.
  std::size_t texture(std::string_view file);

  /// Adds a channel to a clip.
  void track(std::size_t clip, std::size_t node, const char* path, std::size_t times,
             std::size_t values, const char* interpolation = "LINEAR");

  std::string glb() const;

  nlohmann::json root;
  std::string buffer;
};

}  // namespace worldbake::test
