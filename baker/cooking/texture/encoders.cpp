#include "baker/cooking/texture/encoders.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#define STB_DXT_STATIC
#define STB_DXT_IMPLEMENTATION
#include <stb_dxt.h>

#include "formats/resources/texture_records.hpp"
#include "worldbake/detail/bytes.hpp"

namespace worldbake::baker {
namespace {

/// A BC1 block. If `first` is above `second`, a pixel can be either colour or a mix in thirds.
/// Otherwise a pixel can be either colour, their mean, or clear.
struct ColorBlock {
  std::uint16_t first = 0;
  std::uint16_t second = 0;
  std::uint32_t choices = 0;
};

using Rgb = std::array<int, 3>;

PixelBlock pixels_at(const Image& image, std::uint32_t left, std::uint32_t top) {
  PixelBlock pixels;
  for (std::uint32_t index = 0; index < pixels.size(); ++index) {
    const std::size_t column = std::min(left + index % 4, image.width - 1);
    const std::size_t row = std::min(top + index / 4, image.height - 1);
    pixels[index] = image.pixels[row * image.width + column];
  }
  return pixels;
}

template <class Block>
Block compress(const PixelBlock& pixels) {
  Block block{};
  stb_compress_dxt_block(reinterpret_cast<unsigned char*>(&block),
                         reinterpret_cast<const unsigned char*>(pixels.data()),
                         sizeof(Block) > sizeof(ColorBlock) ? 1 : 0, STB_DXT_HIGHQUAL);
  return block;
}

bool is_visible(Color pixel) {
  return pixel.a >= 128;
}

Rgb widen(std::uint16_t color) {
  const int red = color >> 11;
  const int green = (color >> 5) & 63;
  const int blue = color & 31;
  return {red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2};
}

std::uint32_t nearest_choice(Color pixel, const ColorBlock& block) {
  const Rgb first = widen(block.first);
  const Rgb second = widen(block.second);
  const Rgb wanted{pixel.r, pixel.g, pixel.b};
  std::array<int, 3> errors{};
  for (std::size_t channel = 0; channel < 3; ++channel) {
    const Rgb values{first[channel], second[channel], (first[channel] + second[channel]) / 2};
    for (std::size_t choice = 0; choice < 3; ++choice) {
      errors[choice] += (values[choice] - wanted[channel]) * (values[choice] - wanted[channel]);
    }
  }
  return static_cast<std::uint32_t>(std::ranges::min_element(errors) - errors.begin());
}

/// stb_dxt makes only opaque blocks. For a block with clear pixels, it is used only to pick the two
/// colours.
ColorBlock compress_with_cutout(const PixelBlock& pixels) {
  const auto* visible = std::find_if(pixels.data(), pixels.data() + pixels.size(), is_visible);
  if (visible == pixels.data() + pixels.size()) {
    return {0, 0, 0xFFFF'FFFF};
  }
  PixelBlock opaque;
  std::ranges::transform(pixels, opaque.begin(), [&](Color pixel) {
    const Color kept = is_visible(pixel) ? pixel : *visible;
    return Color{kept.r, kept.g, kept.b};
  });
  const auto solid = compress<ColorBlock>(opaque);
  if (std::ranges::all_of(pixels, is_visible)) {
    return solid;
  }
  ColorBlock block{std::min(solid.first, solid.second), std::max(solid.first, solid.second)};
  for (std::size_t index = 0; index < pixels.size(); ++index) {
    const Color pixel = pixels[index];
    block.choices |= (is_visible(pixel) ? nearest_choice(pixel, block) : 3U) << (2 * index);
  }
  return block;
}

/// Makes each pixel wholly opaque or wholly clear, as a game will draw it.
PixelBlock with_hard_alpha(PixelBlock pixels, const TextureRecipe& recipe) {
  for (Color& pixel : pixels) {
    const bool is_drawn =
        recipe.alpha_cutoff != 0 ? pixel.a >= recipe.alpha_cutoff : is_visible(pixel);
    pixel.a = is_drawn || recipe.is_opaque ? 255 : 0;
  }
  return pixels;
}

/// BC4 has one channel, and BC5 has two, in eight bytes each.
template <std::size_t Count>
std::array<unsigned char, 8 * Count> compress_channels(const PixelBlock& pixels) {
  std::array<unsigned char, 16 * Count> channels{};
  for (std::size_t index = 0; index < channels.size(); ++index) {
    channels[index] = index % Count == 0 ? pixels[index / Count].r : pixels[index / Count].g;
  }
  std::array<unsigned char, 8 * Count> block{};
  (Count == 1 ? stb_compress_bc4_block : stb_compress_bc5_block)(block.data(), channels.data());
  return block;
}

/// `encode` turns the pixels of one block into its bytes.
template <class Encode>
Encoder by_blocks(Encode encode) {
  return [encode](const Image& image, std::string& bytes) {
    for (std::uint32_t top = 0; top < image.height; top += 4) {
      for (std::uint32_t left = 0; left < image.width; left += 4) {
        const auto block = encode(pixels_at(image, left, top));
        bytes += detail::text_of(std::as_bytes(std::span(&block, 1)));
      }
    }
  };
}

/// Keeps the first `size` bytes of each pixel.
template <class Pixel>
Encoder by_pixels(std::vector<Pixel> Image::*pixels, std::size_t size) {
  return [=](const Image& image, std::string& bytes) {
    const std::string_view all = detail::text_of(std::as_bytes(std::span(image.*pixels)));
    const bool keeps_all = size == sizeof(Pixel);
    for (std::size_t start = 0; start < all.size();
         start += keeps_all ? all.size() : sizeof(Pixel)) {
      bytes += all.substr(start, keeps_all ? all.size() : size);
    }
  };
}

}  // namespace

Encoder encoder_for(const TextureRecipe& recipe) {
  const std::size_t pixel_size = detail::row_of(recipe.format).block_bytes;
  switch (recipe.format) {
    case TextureFormat::bc1:
      return by_blocks([recipe](const PixelBlock& pixels) {
        return compress_with_cutout(with_hard_alpha(pixels, recipe));
      });
    case TextureFormat::bc3:
      return by_blocks(compress<SixteenBytes>);
    case TextureFormat::bc4:
      return by_blocks(compress_channels<1>);
    case TextureFormat::bc5:
      return by_blocks(compress_channels<2>);
    case TextureFormat::bc7:
      return by_blocks(
          [recipe](const PixelBlock& pixels) { return encode_bc7_block(pixels, recipe.quality); });
    case TextureFormat::astc4x4:
    case TextureFormat::astc6x6:
    case TextureFormat::astc8x8:
      return astc_encoder(recipe);
    case TextureFormat::r16:
    case TextureFormat::rgba16:
      return by_pixels(&Image::deep_pixels, pixel_size);
    case TextureFormat::r8:
    case TextureFormat::rg8:
    case TextureFormat::rgba8:
      break;
  }
  return by_pixels(&Image::pixels, pixel_size);
}

}  // namespace worldbake::baker
