#pragma once

#include <string>

#include "baker/cooking/common/cook_options.hpp"
#include "baker/cooking/texture/image.hpp"

namespace worldbake::baker {

/// The cooked texture for an image that is in memory. Throws Uncookable.
std::string cook_image(Image image, const TextureOptions& options);

}  // namespace worldbake::baker
