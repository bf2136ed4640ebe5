#pragma once

#include <string>

#include "baker/cooking/texture/image.hpp"
#include "worldbake/values/resource_formats.hpp"

namespace worldbake::baker {

/// Appends an image as `bc1` or `bc3` blocks. Those at its right and bottom edges are filled out
/// with the pixels at the edge. In `bc1`, a pixel that is less than half opaque is wholly clear.
void append_blocks(const Image& image, TextureFormat format, std::string& bytes);

}  // namespace worldbake::baker
