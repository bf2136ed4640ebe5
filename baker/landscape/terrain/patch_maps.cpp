#include "baker/landscape/terrain/patch_maps.hpp"

#include <algorithm>
#include <cmath>

#include "baker/cooking/common/srgb.hpp"
#include "baker/cooking/mesh/geometry.hpp"

namespace worldbake::baker {
namespace {

/// Where one of a patch's columns or rows lies in a map, in pixels from the map's edge.
double pixel_of(const Patch& patch, const Image& map, std::size_t axis, double line) {
  return (patch.along[axis].first + line) * (axis == 0 ? map.width : map.height) /
         (patch.terrain->field->counts[axis] - 1);
}

/// Past its edge, a map repeats its last pixel.
std::size_t index_in(const Image& map, std::int64_t x, std::int64_t y) {
  return static_cast<std::size_t>(std::clamp<std::int64_t>(y, 0, map.height - 1) * map.width +
                                  std::clamp<std::int64_t>(x, 0, map.width - 1));
}

}  // namespace

MapTile::MapTile(const Patch& patch, const Image& map) : map_(&map) {
  std::array<float, 2> scale{};
  std::array<float, 2> offset{};
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const double start = pixel_of(patch, map, axis, 0);
    const double end = pixel_of(patch, map, axis, patch.along[axis].count - 1);
    const double first = std::floor(start - 0.5);
    const double size = 4 * std::ceil((std::ceil(end + 0.5) - first) / 4);
    first_[axis] = static_cast<std::int64_t>(first);
    size_[axis] = static_cast<std::uint32_t>(size);
    scale[axis] = static_cast<float>((end - start) / size);
    offset[axis] = static_cast<float>((start - first) / size);
  }
  transform_ = {{scale[0], 0}, {0, scale[1]}, {offset[0], offset[1]}};
}

Image MapTile::cut() const {
  Image tile{size_[0], size_[1], {}};
  tile.is_gray = map_->is_gray;
  for (std::int64_t y = 0; y < tile.height; ++y) {
    for (std::int64_t x = 0; x < tile.width; ++x) {
      const std::size_t index = index_in(*map_, first_[0] + x, first_[1] + y);
      tile.pixels.push_back(map_->pixels[index]);
      if (!map_->deep_pixels.empty()) {
        tile.deep_pixels.push_back(map_->deep_pixels[index]);
      }
    }
  }
  return tile;
}

Digest MapTile::digest() const {
  const Image tile = cut();
  return digest_for("tile", first_, size_, map_->width, map_->height, tile.is_gray, tile.pixels,
                    tile.deep_pixels);
}

Color mean_color(const Patch& patch, std::array<std::uint32_t, 2> point, std::uint32_t width) {
  const auto found = patch.terrain->maps.find(TerrainEntry::color);
  if (found == patch.terrain->maps.end()) {
    return Vertex().color;
  }
  const Image& map = found->second.image;
  const auto pixels_along = [&](std::size_t axis) {
    const auto pixel = [&](double line) {
      return pixel_of(patch, map, axis, std::clamp(line, 0.0, patch.along[axis].count - 1.0));
    };
    return std::pair(static_cast<std::int64_t>(std::floor(pixel(point[axis] - width / 2.0) - 0.5)),
                     static_cast<std::int64_t>(std::ceil(pixel(point[axis] + width / 2.0) + 0.5)));
  };
  const auto [left, right] = pixels_along(0);
  const auto [top, bottom] = pixels_along(1);
  Vector sum{};
  for (std::int64_t y = top; y < bottom; ++y) {
    for (std::int64_t x = left; x < right; ++x) {
      const Color pixel = map.pixels[index_in(map, x, y)];
      sum = {sum[0] + linear_of_byte[pixel.r], sum[1] + linear_of_byte[pixel.g],
             sum[2] + linear_of_byte[pixel.b]};
    }
  }
  const auto mean = [&, count = double((right - left) * (bottom - top))](std::size_t channel) {
    return static_cast<float>(sum[channel] / count);
  };
  return color_of(mean(0), mean(1), mean(2), 1);
}

}  // namespace worldbake::baker
