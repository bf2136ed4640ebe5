#pragma once

#include <array>

#include "baker/landscape/terrain/terrain.hpp"
#include "worldbake/values/resource_formats.hpp"

namespace worldbake::baker {

/// A patch's part of one of its terrain's maps. It has all the pixels that filtering reads at the
/// patch's edge, so no seam shows, and its sides are whole blocks of four.
class MapTile {
 public:
  /// `map` must outlive the tile.
  MapTile(const Patch& patch, const Image& map);

  Image cut() const;
  Digest digest() const;

  /// From the UVs of the patch's mesh to those of the tile.
  const UvTransform& transform() const { return transform_; }

 private:
  const Image* map_;
  std::array<std::int64_t, 2> first_{};
  std::array<std::uint32_t, 2> size_{};
  UvTransform transform_;
};

/// The linear colour of a square of the colour map, which is `width` samples and one pixel wide and
/// lies around one of a patch's. It is white if there is no such map. It reads only the patch's own
/// tile.
Color mean_color(const Patch& patch, std::array<std::uint32_t, 2> point, std::uint32_t width);

}  // namespace worldbake::baker
