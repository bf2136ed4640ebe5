#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "baker/base/geometry/matrix.hpp"
#include "baker/input/gltf/file.hpp"

// How the materials of a glTF file read their textures. A transform of UVs is a Matrix whose z axis
// is left alone. These functions throw a Damage.
namespace worldbake::baker::gltf {

struct TextureInfo {
  std::string_view name;  ///< Its key, such as `baseColorTexture`.
  Record record;
  std::uint32_t uv_set = 0;
  Matrix transform;
  Matrix rotation;  ///< The part of `transform` that only turns.
};

/// Each texture that a material or its extensions read, with the base colour's first.
std::vector<TextureInfo> textures_of(const Record& material);

/// KHR_mesh_quantization lets an exporter store UVs as integers, and put the scale and offset that
/// restore them in each texture's transform. We move that part into the mesh, so that its UVs mean
/// the same as any other's, and the material keeps the rest.
class UvRestoration {
 public:
  explicit UvRestoration(const File& file);

  /// What moves from a material to one set of UVs of the primitives that have that material.
  std::optional<Matrix> of(std::size_t material, std::uint32_t uv_set) const;

 private:
  void add(const File& file, std::size_t material, std::uint32_t uv_set);

  std::map<std::pair<std::size_t, std::uint32_t>, std::optional<Matrix>> moved_;
};

}  // namespace worldbake::baker::gltf
