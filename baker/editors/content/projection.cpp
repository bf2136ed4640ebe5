#include "baker/editors/content/projection.hpp"

namespace worldbake::baker::editors {

Pair unproject(const Map& map, Pair step) {
  const auto [x, y] = step;
  const auto [width, height] = map.tile_size;
  if (width == 0 || height == 0) {
    return step;
  }
  if (map.orientation == "isometric") {
    return {y + x * height / width, y - x * height / width};
  }
  const Pair shear{map.skew[0] / height, map.skew[1] / width};
  const double area = 1 - shear[0] * shear[1];
  return map.orientation == "oblique" && area != 0
             ? Pair{(x - shear[0] * y) / area, (y - shear[1] * x) / area}
             : step;
}

// The first cell of an isometric map is at the top of its picture, with all its rows to the left.
Pair ground_origin(const Map& map, Pair corner) {
  if (map.orientation == "isometric" && map.tile_size[1] != 0) {
    corner[0] += map.size[1] / map.tile_size[1] * map.tile_size[0] / 2;
  }
  return unproject(map, corner);
}

}  // namespace worldbake::baker::editors
