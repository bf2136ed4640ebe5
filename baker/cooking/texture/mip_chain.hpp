#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "baker/cooking/texture/image.hpp"
#include "baker/cooking/texture/recipe.hpp"

namespace worldbake::baker {

/// Makes each size of a texture in turn, as its recipe says.
///
/// A pixel is the mean of the area that it covers. Colours are mixed as light, not as sRGB numbers,
/// and by their alpha, so that what cannot be seen does not tint what can.
class MipChain {
 public:
  MipChain(Image image, const TextureRecipe& recipe);

  /// Gives the image at a size that is no larger than the last. It has `deep_pixels` in place of
  /// `pixels` if the recipe's format is deep.
  Image next(std::uint32_t width, std::uint32_t height);

  /// Linear red, green, blue and alpha. Each size is made from these floats, so rounding errors do
  /// not add up.
  using Texel = std::array<float, 4>;

 private:
  Texel texel_at(std::size_t index) const;
  void store(Texel texel, std::size_t index, Image& image) const;
  void shrink(std::uint32_t width, std::uint32_t height);

  TextureRecipe recipe_;
  Image full_size_;  ///< This holds the image until it is first shrunk.
  std::vector<Texel> texels_;
  std::uint32_t width_;
  std::uint32_t height_;
  double coverage_ = 0;  ///< The share of a cut-out's pixels that are drawn, at its full size.
};

}  // namespace worldbake::baker
