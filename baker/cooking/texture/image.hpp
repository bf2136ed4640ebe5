#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "baker/base/support/memory_pool.hpp"
#include "baker/cooking/common/cook_warning.hpp"
#include "worldbake/values/math.hpp"

namespace worldbake::baker {

using DeepColor = std::array<std::uint16_t, 4>;

struct Image {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::vector<Color> pixels;  ///< Row by row, from the top.
  /// The same pixels with sixteen bits in each channel, if the image has so many.
  std::vector<DeepColor> deep_pixels{};
  bool is_gray = false;     ///< The file has one channel, which is in red, green and blue alike.
  CookWarnings warnings{};  ///< What the decoder has left out.

  /// Sets `pixels` from `deep_pixels`.
  void round_deep_pixels();
};

/// Decodes a PNG, JPEG, WebP, TGA, BMP or Aseprite file, whose format is told by its content.
/// Throws Uncookable.
Image decode_image(std::string_view file, MemoryLease& memory);

}  // namespace worldbake::baker
