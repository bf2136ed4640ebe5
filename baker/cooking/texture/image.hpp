#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "baker/base/support/memory_pool.hpp"
#include "worldbake/values/math.hpp"
#include "worldbake/values/resource_formats.hpp"

namespace worldbake::baker {

struct Image {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::vector<Color> pixels;  ///< Row by row, from the top.
};

/// Decodes a PNG, JPEG, TGA or BMP file, whose format is told by its content. Throws Uncookable.
Image decode_image(std::string_view file, MemoryLease& memory);

/// Appends an image in a texture format. Blocks at the right and bottom edges are filled out with
/// the pixels at the edge. In `bc1`, a pixel that is less than half opaque becomes wholly clear.
void append_pixels(const Image& image, TextureFormat format, std::string& bytes);

}  // namespace worldbake::baker
