#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>

#include "baker/cooking/texture/image.hpp"
#include "baker/cooking/texture/recipe.hpp"

namespace worldbake::baker {

/// Appends one mip in a texture format. Blocks at the right and bottom edges are filled out with
/// the pixels at the edge. The bytes are the same on every processor.
using Encoder = std::function<void(const Image& image, std::string& bytes)>;

/// The encoder for a recipe's format. Keep it for all of a texture's mips.
Encoder encoder_for(const TextureRecipe& recipe);

Encoder astc_encoder(const TextureRecipe& recipe);

using PixelBlock = std::array<Color, 16>;
using SixteenBytes = std::array<std::uint8_t, 16>;

SixteenBytes encode_bc7_block(const PixelBlock& pixels, Quality quality);

}  // namespace worldbake::baker
