#include "baker/cooking/texture/mip_chain.hpp"

#include <algorithm>
#include <utility>

namespace worldbake::baker {
namespace {

/// The sRGB curve. The C library's `pow` differs between systems in its last bit, and this function
/// does not.
constexpr float linear_of(double srgb) {
  if (srgb <= 0.04045) {
    return static_cast<float>(srgb / 12.92);
  }
  const double base = (srgb + 0.055) / 1.055;
  double root = 1;
  for (int step = 0; step < 20; ++step) {  // The fifth root, by Newton's method.
    root = (4 * root + base / (root * root * root * root)) / 5;
  }
  return static_cast<float>(base * base * root * root);
}

template <std::size_t Count>
constexpr std::array<float, Count> linear_values(double first) {
  std::array<float, Count> values{};
  for (std::size_t index = 0; index < Count; ++index) {
    values[index] = linear_of((first + static_cast<double>(index)) / 255);
  }
  return values;
}

constexpr std::array<float, 256> linear_of_byte = linear_values<256>(0);
constexpr std::array<float, 255> linear_between_bytes = linear_values<255>(0.5);

std::uint8_t srgb_byte_of(float linear) {
  std::size_t byte = 0;
  for (std::size_t step = 128; step > 0; step /= 2) {
    byte += linear >= linear_between_bytes[byte + step - 1] ? step : 0;
  }
  return static_cast<std::uint8_t>(byte);
}

std::uint8_t byte_of(float fraction) {
  return static_cast<std::uint8_t>(static_cast<unsigned>(fraction * 510 + 1) / 2);
}

/// The pixels of a larger row or column that one pixel of the smaller covers, and how much of each
/// it covers.
struct Cover {
  std::size_t first = 0;
  std::size_t count = 0;
  std::array<float, 3> shares{};
};

Cover cover_of(std::uint32_t index, std::uint32_t larger_size) {
  if (larger_size == 1) {
    return {0, 1, {1}};
  }
  if (larger_size % 2 == 0) {
    return {std::size_t{index} * 2, 2, {0.5F, 0.5F}};
  }
  const auto share = [&](std::uint32_t part) {
    return static_cast<float>(part) / static_cast<float>(larger_size);
  };
  const std::uint32_t size = larger_size / 2;
  return {std::size_t{index} * 2, 3, {share(size - index), share(size), share(index + 1)}};
}

template <class TexelAt>
std::array<float, 4> mean(const Cover& columns, const Cover& rows, bool weighs_by_alpha,
                          TexelAt texel_at) {
  // Clear pixels keep a little weight, so that a wholly clear area keeps its colour.
  constexpr float least_weight = 1.0F / 65'536;
  std::array<float, 4> sum{};
  float total_weight = 0;
  for (std::size_t row = 0; row < rows.count; ++row) {
    for (std::size_t column = 0; column < columns.count; ++column) {
      const std::array<float, 4> texel = texel_at(columns.first + column, rows.first + row);
      const float share = rows.shares[row] * columns.shares[column];
      const float weight = weighs_by_alpha ? share * (texel[3] + least_weight) : share;
      sum = {sum[0] + texel[0] * weight, sum[1] + texel[1] * weight, sum[2] + texel[2] * weight,
             sum[3] + texel[3] * share};
      total_weight += weight;
    }
  }
  return {sum[0] / total_weight, sum[1] / total_weight, sum[2] / total_weight, sum[3]};
}

}  // namespace

MipChain::MipChain(Image image, const TextureOptions& options)
    : options_(options),
      full_size_(std::move(image)),
      width_(full_size_.width),
      height_(full_size_.height) {}

Image MipChain::next() {
  if (!std::exchange(has_begun_, true)) {
    Image image = options_.has_mipmaps ? full_size_ : std::move(full_size_);
    for (std::size_t index = 0; options_.premultiplies && index < image.pixels.size(); ++index) {
      image.pixels[index] = encode(decode(image.pixels[index]));
    }
    return image;
  }
  halve();
  Image image{width_, height_, std::vector<Color>(texels_.size())};
  std::ranges::transform(texels_, image.pixels.begin(),
                         [&](const Texel& texel) { return encode(texel); });
  return image;
}

MipChain::Texel MipChain::decode(Color color) const {
  const auto channel = [&](std::uint8_t byte) {
    return options_.is_srgb ? linear_of_byte[byte] : static_cast<float>(byte) / 255;
  };
  return {channel(color.r), channel(color.g), channel(color.b), static_cast<float>(color.a) / 255};
}

Color MipChain::encode(const Texel& texel) const {
  const auto channel = [&](float linear) {
    const float value = options_.premultiplies ? linear * texel[3] : linear;
    return options_.is_srgb ? srgb_byte_of(value) : byte_of(value);
  };
  return {channel(texel[0]), channel(texel[1]), channel(texel[2]), byte_of(texel[3])};
}

void MipChain::halve() {
  const auto texel_at = [&](std::size_t column, std::size_t row) {
    const std::size_t index = row * width_ + column;
    return texels_.empty() ? decode(full_size_.pixels[index]) : texels_[index];
  };
  // In data that is not colour, the fourth channel is seldom opacity.
  const bool weighs_by_alpha = options_.is_srgb || options_.premultiplies;
  const std::uint32_t width = std::max(width_ / 2, 1U);
  const std::uint32_t height = std::max(height_ / 2, 1U);
  std::vector<Texel> halved;
  halved.reserve(std::size_t{width} * height);
  for (std::uint32_t row = 0; row < height; ++row) {
    const Cover rows = cover_of(row, height_);
    for (std::uint32_t column = 0; column < width; ++column) {
      halved.push_back(mean(cover_of(column, width_), rows, weighs_by_alpha, texel_at));
    }
  }
  texels_ = std::move(halved);
  full_size_ = {};
  width_ = width;
  height_ = height;
}

}  // namespace worldbake::baker
