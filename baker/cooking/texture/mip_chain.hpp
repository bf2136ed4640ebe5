#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "baker/cooking/common/cook_options.hpp"
#include "baker/cooking/texture/image.hpp"

namespace worldbake::baker {

/// Makes each size of a texture in turn, with its alpha premultiplied if the options say so.
///
/// A pixel is the mean of the area that it covers. Colours are mixed as light, not as sRGB numbers,
/// and by their alpha, so that what cannot be seen does not tint what can.
class MipChain {
 public:
  MipChain(Image image, const TextureOptions& options);

  /// Gives the full size first, and then each time half the size before, rounded down.
  Image next();

 private:
  /// Linear red, green, blue and alpha. Each size is made from these floats, so rounding errors do
  /// not add up.
  using Texel = std::array<float, 4>;

  Texel decode(Color color) const;
  Color encode(const Texel& texel) const;
  void halve();

  TextureOptions options_;
  Image full_size_;  ///< This holds the image until it is first halved.
  std::vector<Texel> texels_;
  std::uint32_t width_;
  std::uint32_t height_;
  bool has_begun_ = false;
};

}  // namespace worldbake::baker
