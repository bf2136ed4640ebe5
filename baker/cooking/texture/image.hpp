#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "baker/base/support/memory_pool.hpp"
#include "worldbake/values/math.hpp"

namespace worldbake::baker {

struct Image {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::vector<Color> pixels;  ///< Row by row, from the top.
};

/// Decodes a PNG, JPEG, TGA or BMP file, which is told by its content. Throws Uncookable.
Image decode_image(std::string_view file, MemoryLease& memory);

}  // namespace worldbake::baker
