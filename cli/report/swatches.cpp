#include "cli/report/swatches.hpp"

#include <algorithm>
#include <array>

#include "baker/base/text/base64.hpp"
#include "worldbake/texture.hpp"

namespace worldbake::cli {
namespace {

constexpr std::uint64_t side = Swatches::side;

/// The mean of the part of a picture that one pixel of its swatch stands for.
std::array<char, 4> mean_of(const Mip& mip, const TilePicture& picture, std::uint64_t column,
                            std::uint64_t row) {
  const auto span = [](std::uint64_t start, std::uint64_t size, std::uint64_t part,
                       std::uint64_t limit) {
    const std::uint64_t from = start + size * part / side;
    return std::pair(from, std::min(limit, std::max(from + 1, start + size * (part + 1) / side)));
  };
  const auto [left, right] = span(picture.left, picture.width, column, mip.width);
  const auto [top, bottom] = span(picture.top, picture.height, row, mip.height);
  std::array<std::uint64_t, 4> sums{};
  std::uint64_t count = 0;
  for (std::uint64_t y = top; y < bottom; ++y) {
    for (std::uint64_t x = left; x < right; ++x, ++count) {
      const auto pixel = detail::load<Color>(mip.bytes.data() + y * mip.row_size + x * 4);
      const bool is_drawn = pixel.r * 0x10000 + pixel.g * 0x100 + pixel.b != picture.transparent;
      const std::uint64_t alpha = is_drawn ? pixel.a : 0;
      sums = {sums[0] + pixel.r * alpha, sums[1] + pixel.g * alpha, sums[2] + pixel.b * alpha,
              sums[3] + alpha};
    }
  }
  const auto over = [](std::uint64_t sum, std::uint64_t weight) {
    return static_cast<char>(sum / std::max<std::uint64_t>(weight, 1));
  };
  return {over(sums[0], sums[3]), over(sums[1], sums[3]), over(sums[2], sums[3]),
          over(sums[3], count)};
}

void append_swatch(std::string& pixels, const Mip& mip, const TilePicture& picture) {
  for (std::uint64_t index = 0; index < side * side; ++index) {
    std::uint64_t column = (picture.flips & 4U) != 0 ? side - 1 - index % side : index % side;
    std::uint64_t row = (picture.flips & 2U) != 0 ? side - 1 - index / side : index / side;
    if ((picture.flips & 1U) != 0) {
      std::swap(column, row);
    }
    pixels.append(mean_of(mip, picture, column, row).data(), 4);
  }
}

}  // namespace

const Buffer& Swatches::image(Id id, const BakedLevel& level) {
  const auto [known, is_new] = images_.try_emplace(id);
  for (const BakedLevel* owner : {&level, &folder_.level(folder_.manifest().levels.front())}) {
    const std::uint32_t index = owner->directory.find_resource(id, ResourceKind::texture);
    if (is_new && index != detail::no_index) {
      known->second = folder_.load(owner->directory.resources[index]);
    }
  }
  return known->second;
}

std::uint64_t Swatches::number_of(const TilePicture& picture, const BakedLevel& level) {
  const auto [known, is_new] = numbers_.try_emplace(picture);
  if (is_new) {
    const Result<Texture> texture =
        Texture::view(Resource{ResourceKind::texture, image(picture.image, level).bytes()});
    if (texture && texture->format() == TextureFormat::rgba8) {
      append_swatch(pixels_, texture->mip(0), picture);
      known->second = pixels_.size() / (side * side * 4);
    }
  }
  return known->second;
}

void Swatches::write(JsonWriter& json) const {
  json.key("swatch_side").number(side).key("swatches").text(baker::encode_base64(pixels_));
}

}  // namespace worldbake::cli
