#include "baker/cooking/texture/mip_chain.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <utility>

#include "baker/cooking/common/srgb.hpp"

namespace worldbake::baker {
namespace {

using Texel = MipChain::Texel;

std::uint8_t byte_of(float fraction) {
  return static_cast<std::uint8_t>(static_cast<unsigned>(fraction * 510 + 1) / 2);
}

std::uint16_t deep_channel_of(float fraction) {
  return static_cast<std::uint16_t>(std::lround(std::min(fraction, 1.0F) * 65'535.0));
}

/// The pixels of a larger row or column that one pixel of the smaller covers, and how much of each
/// it covers.
struct Cover {
  std::size_t first = 0;
  std::vector<float> shares;
};

// Lengths are counted in a unit that both sizes of pixel are multiples of.
std::vector<Cover> covers_for(std::uint64_t larger_size, std::uint64_t size) {
  std::vector<Cover> covers;
  for (std::uint64_t start = 0; start < larger_size * size; start += larger_size) {
    Cover& cover = covers.emplace_back(Cover{start / size, {}});
    for (std::uint64_t edge = cover.first * size; edge < start + larger_size; edge += size) {
      const std::uint64_t overlap =
          std::min(edge + size, start + larger_size) - std::max(edge, start);
      cover.shares.push_back(static_cast<float>(overlap) / static_cast<float>(larger_size));
    }
  }
  return covers;
}

template <class TexelAt>
Texel mean(const Cover& columns, const Cover& rows, bool weighs_by_alpha, TexelAt texel_at) {
  // Clear pixels keep a little weight, so that a wholly clear area keeps its colour.
  constexpr float least_weight = 1.0F / 65'536;
  Texel sum{};
  float total_weight = 0;
  for (std::size_t row = 0; row < rows.shares.size(); ++row) {
    for (std::size_t column = 0; column < columns.shares.size(); ++column) {
      const Texel texel = texel_at(columns.first + column, rows.first + row);
      const float share = rows.shares[row] * columns.shares[column];
      const float weight = weighs_by_alpha ? share * (texel[3] + least_weight) : share;
      sum = {sum[0] + texel[0] * weight, sum[1] + texel[1] * weight, sum[2] + texel[2] * weight,
             sum[3] + texel[3] * share};
      total_weight += weight;
    }
  }
  return {sum[0] / total_weight, sum[1] / total_weight, sum[2] / total_weight,
          std::min(sum[3], 1.0F)};
}

/// The mean of some normals is shorter than they are. One that has no length left faces outward.
Texel renormalised(const Texel& texel) {
  const auto [x, y, z] = std::array{2 * texel[0] - 1, 2 * texel[1] - 1, 2 * texel[2] - 1};
  const float length = std::sqrt(x * x + y * y + z * z);
  if (length < 1.0F / 64) {
    return {0.5F, 0.5F, 1, texel[3]};
  }
  return {(x / length + 1) / 2, (y / length + 1) / 2, (z / length + 1) / 2, texel[3]};
}

/// Averaging blurs a cut-out's alpha toward its mean, so leaves and fences would fade or thicken
/// with distance. This scales a mip's alpha so that the same share of it is drawn as at full size.
class CoverageKeeper {
 public:
  CoverageKeeper(std::span<const Texel> texels, double coverage, std::uint8_t cutoff)
      : cutoff_(static_cast<float>(cutoff) / 255), least_drawn_(cutoff_ - 0.5F / 255) {
    std::vector<float> alphas(texels.size());
    std::ranges::transform(texels, alphas.begin(), [](const Texel& texel) { return texel[3]; });
    const double wanted = coverage * static_cast<double>(alphas.size());
    const auto miss = [&](float least) {
      const auto drawn = std::ranges::count_if(alphas, [&](float alpha) { return alpha >= least; });
      return std::abs(static_cast<double>(drawn) - wanted);
    };
    const auto last = alphas.begin() + std::max<std::ptrdiff_t>(std::lround(wanted), 1) - 1;
    std::ranges::nth_element(alphas, last, std::greater());
    // Many pixels may have just that alpha, and they are all drawn or none is.
    for (const float least : {*last, std::nextafter(*last, 2.0F)}) {
      if (least > 1.0F / 65'536 && miss(least) < miss(least_drawn_)) {
        least_drawn_ = least;
        scale_ = cutoff_ / least;
      }
    }
  }

  float adjusted(float alpha) const {
    const float scaled = std::min(alpha * scale_, 1.0F);
    return alpha >= least_drawn_ ? std::max(scaled, cutoff_)
                                 : std::clamp(cutoff_ - 1.0F / 255, 0.0F, scaled);
  }

 private:
  float cutoff_;
  float least_drawn_;
  float scale_ = 1;
};

}  // namespace

MipChain::MipChain(Image image, const TextureRecipe& recipe)
    : recipe_(recipe),
      full_size_(std::move(image)),
      width_(full_size_.width),
      height_(full_size_.height) {
  if (!recipe.is_deep()) {
    full_size_.deep_pixels = {};
  }
  if (recipe.alpha_cutoff != 0) {
    const auto is_drawn = [&](Color pixel) { return pixel.a >= recipe.alpha_cutoff; };
    coverage_ = static_cast<double>(std::ranges::count_if(full_size_.pixels, is_drawn)) /
                static_cast<double>(full_size_.pixels.size());
  }
}

Image MipChain::next(std::uint32_t width, std::uint32_t height) {
  if (width != width_ || height != height_) {
    shrink(width, height);
  }
  const bool is_shrunk = !texels_.empty();
  if (!is_shrunk && !recipe_.premultiplies && !recipe_.is_deep() &&
      recipe_.is_srgb == recipe_.is_source_srgb) {
    return recipe_.has_mipmaps ? full_size_ : std::move(full_size_);
  }
  const std::size_t count = std::size_t{width} * height;
  Image image{width, height, {}};
  recipe_.is_deep() ? image.deep_pixels.resize(count) : image.pixels.resize(count);
  std::optional<CoverageKeeper> keeper;
  if (is_shrunk && recipe_.alpha_cutoff != 0) {
    keeper.emplace(texels_, coverage_, recipe_.alpha_cutoff);
  }
  for (std::size_t index = 0; index < count; ++index) {
    Texel texel =
        is_shrunk && recipe_.is_normal_map ? renormalised(texels_[index]) : texel_at(index);
    texel[3] = keeper ? keeper->adjusted(texel[3]) : texel[3];
    store(texel, index, image);
  }
  return image;
}

Texel MipChain::texel_at(std::size_t index) const {
  if (!texels_.empty()) {
    return texels_[index];
  }
  if (!full_size_.deep_pixels.empty()) {
    const auto channel = [&](std::size_t number) {
      const double value = full_size_.deep_pixels[index][number] / 65'535.0;
      return recipe_.is_source_srgb && number < 3 ? linear_of(value) : static_cast<float>(value);
    };
    return {channel(0), channel(1), channel(2), channel(3)};
  }
  const Color color = full_size_.pixels[index];
  const auto channel = [&](std::uint8_t byte) {
    return recipe_.is_source_srgb ? linear_of_byte[byte] : static_cast<float>(byte) / 255;
  };
  return {channel(color.r), channel(color.g), channel(color.b), static_cast<float>(color.a) / 255};
}

void MipChain::store(Texel texel, std::size_t index, Image& image) const {
  for (std::size_t channel = 0; recipe_.premultiplies && channel < 3; ++channel) {
    texel[channel] *= texel[3];
  }
  if (recipe_.is_deep()) {
    std::ranges::transform(texel, image.deep_pixels[index].begin(), deep_channel_of);
    return;
  }
  const auto channel = [&](float value) {
    return recipe_.is_srgb ? srgb_byte_of(value) : byte_of(value);
  };
  image.pixels[index] = {channel(texel[0]), channel(texel[1]), channel(texel[2]),
                         byte_of(texel[3])};
}

void MipChain::shrink(std::uint32_t width, std::uint32_t height) {
  const auto larger_texel = [&](std::size_t column, std::size_t row) {
    return texel_at(row * width_ + column);
  };
  const std::vector<Cover> all_columns = covers_for(width_, width);
  std::vector<Texel> smaller;
  smaller.reserve(std::size_t{width} * height);
  for (const Cover& rows : covers_for(height_, height)) {
    for (const Cover& columns : all_columns) {
      smaller.push_back(mean(columns, rows, recipe_.weighs_by_alpha(), larger_texel));
    }
  }
  texels_ = std::move(smaller);
  full_size_ = {};
  width_ = width;
  height_ = height;
}

}  // namespace worldbake::baker
