#pragma once

#include <cstdint>

#include "baker/cooking/common/cook_options.hpp"

namespace worldbake::baker {

/// How one image becomes a texture, once its options, its role and its own depth have been weighed
/// against each other.
struct TextureRecipe {
  TextureFormat format = TextureFormat::rgba8;
  Quality quality = Quality::medium;
  bool has_mipmaps = false;
  bool is_source_srgb = true;
  bool is_srgb = true;  ///< If only the source is, the colours are turned into linear light.
  bool premultiplies = false;
  bool is_opaque = false;  ///< A material draws all of it, whatever its alpha.
  bool is_normal_map = false;
  std::uint8_t alpha_cutoff = 0;  ///< The least alpha that is drawn, or zero if it is no cut-out.

  /// In data that is not colour, the fourth channel is seldom opacity.
  bool weighs_by_alpha() const { return (is_source_srgb && !is_opaque) || premultiplies; }

  bool is_deep() const { return format == TextureFormat::r16 || format == TextureFormat::rgba16; }
};

}  // namespace worldbake::baker
