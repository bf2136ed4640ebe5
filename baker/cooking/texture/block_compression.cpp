#include <algorithm>
#include <array>

#include <stb_dxt.h>

#include "baker/cooking/texture/image.hpp"
#include "worldbake/detail/bytes.hpp"

namespace worldbake::baker {
namespace {

using Pixels = std::array<Color, 16>;

/// A BC1 block. If `first` is above `second`, a pixel can be either colour or a mix in thirds.
/// Otherwise a pixel can be either colour, their mean, or clear.
struct ColorBlock {
  std::uint16_t first = 0;
  std::uint16_t second = 0;
  std::uint32_t choices = 0;
};

using Rgb = std::array<int, 3>;

Pixels pixels_at(const Image& image, std::uint32_t left, std::uint32_t top) {
  Pixels pixels;
  for (std::uint32_t index = 0; index < pixels.size(); ++index) {
    const std::size_t column = std::min(left + index % 4, image.width - 1);
    const std::size_t row = std::min(top + index / 4, image.height - 1);
    pixels[index] = image.pixels[row * image.width + column];
  }
  return pixels;
}

template <class Block>
Block compress(const Pixels& pixels) {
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
ColorBlock compress_with_cutout(const Pixels& pixels) {
  const auto* visible = std::find_if(pixels.data(), pixels.data() + pixels.size(), is_visible);
  if (visible == pixels.data() + pixels.size()) {
    return {0, 0, 0xFFFF'FFFF};
  }
  Pixels opaque;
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

/// `encode` turns the pixels of one block into its bytes.
template <class Encode>
void append_blocks(const Image& image, Encode encode, std::string& bytes) {
  for (std::uint32_t top = 0; top < image.height; top += 4) {
    for (std::uint32_t left = 0; left < image.width; left += 4) {
      const auto block = encode(pixels_at(image, left, top));
      bytes += detail::text_of(std::as_bytes(std::span(&block, 1)));
    }
  }
}

}  // namespace

void append_pixels(const Image& image, TextureFormat format, std::string& bytes) {
  switch (format) {
    case TextureFormat::rgba8:
      bytes += detail::text_of(std::as_bytes(std::span(image.pixels)));
      return;
    case TextureFormat::bc1:
      return append_blocks(image, compress_with_cutout, bytes);
    case TextureFormat::bc3:
      return append_blocks(image, compress<std::array<unsigned char, 16>>, bytes);
  }
}

}  // namespace worldbake::baker
