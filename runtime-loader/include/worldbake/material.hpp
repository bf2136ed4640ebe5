#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "worldbake/resource.hpp"
#include "worldbake/result.hpp"
#include "worldbake/values/resource_formats.hpp"

namespace worldbake {

namespace detail {
struct MaterialHeader;
}

/// The numbers of a metallic-roughness material. Colours are linear, and a factor multiplies its
/// texture. The defaults are glTF's, which suit a submesh that has no material.
struct MaterialFactors {
  Vec4 base_color{1, 1, 1, 1};
  float metallic = 1;
  float roughness = 1;
  Vec3 emissive;
  float emissive_strength = 1;  ///< It multiplies `emissive`.
  AlphaMode alpha_mode = AlphaMode::opaque;
  float alpha_cutoff = 0.5F;
  bool is_double_sided = false;
  bool is_unlit = false;
};

/// One use of a texture by a material. The texture is loaded for as long as the material is.
struct TextureSlot {
  std::string_view name;  ///< Its key in glTF, such as `baseColorTexture`.
  ResourceRef<ResourceKind::texture> texture;
  std::uint32_t uv_set = 0;  ///< 0 for a mesh's `uvs`, and 1 for its `second_uvs`.
  Sampler sampler;
  UvTransform transform;
  float scale = 1;  ///< A normal map's scale, or the strength of occlusion.
};

/// A view of a `material` resource, cheap to copy. It lives as long as the resource is loaded.
class Material {
 public:
  // The names of the slots that glTF itself defines. Its extensions have more.
  static constexpr std::string_view base_color = "baseColorTexture";
  static constexpr std::string_view metallic_roughness = "metallicRoughnessTexture";
  static constexpr std::string_view normal = "normalTexture";
  static constexpr std::string_view occlusion = "occlusionTexture";
  static constexpr std::string_view emissive = "emissiveTexture";

  /// Takes what `World::resource` gives, and passes on its failure. Otherwise it checks the bytes,
  /// and fails with `wrong_type`, `newer_format` or `damaged`.
  static Result<Material> view(const Result<Resource>& resource);

  std::string_view name() const;
  MaterialFactors factors() const;

  std::size_t slot_count() const;

  /// Empty if there is no such slot.
  TextureSlot slot(std::size_t place) const;

  /// The slot of that name, if the material has a texture in it.
  std::optional<TextureSlot> find_slot(std::string_view slot_name) const;

  /// JSON text, or empty text if the source has none.
  std::string_view extras() const;

  /// A JSON object of the extensions that are not among the factors, or empty text.
  std::string_view extensions() const;

 private:
  explicit Material(const detail::MaterialHeader& header) : header_(&header) {}

  const detail::MaterialHeader* header_;
};

}  // namespace worldbake
