#include "formats/streaming/zone.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace worldbake::detail {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

double distance_to_polygon(std::span<const Corner> corners, Corner point) {
  double nearest = infinity;
  bool is_inside = true;
  Corner from = corners.back();
  for (const Corner& to : corners) {
    const Corner edge{to.first - from.first, to.second - from.second};
    const Corner offset{point.first - from.first, point.second - from.second};
    is_inside = is_inside && edge.first * offset.second >= edge.second * offset.first;
    const double along = std::clamp((offset.first * edge.first + offset.second * edge.second) /
                                        (edge.first * edge.first + edge.second * edge.second),
                                    0.0, 1.0);
    const Corner gap{offset.first - along * edge.first, offset.second - along * edge.second};
    nearest = std::min(nearest, gap.first * gap.first + gap.second * gap.second);
    from = to;
  }
  return is_inside ? -std::sqrt(nearest) : std::sqrt(nearest);
}

}  // namespace

double Zone::distance_to(const Point& point, GroundAxes ground) const {
  return corners.empty() ? distance_between(core, {point, point})
                         : distance_to_polygon(corners, {point[ground[0]], point[ground[1]]});
}

Zone zone_of(const LayerRecord& layer, const CellRecord& cell, GroundAxes ground) {
  Box square = all_of_space();
  for (std::size_t axis = 0; layer.cell_size > 0 && axis < 2; ++axis) {
    const auto index = static_cast<double>(cell.index[axis]);
    square.min[ground[axis]] = index * layer.cell_size;
    square.max[ground[axis]] = (index + 1) * layer.cell_size;
  }
  return {
      square, {}, layer.load_distance, layer.load_distance + layer.unload_margin, {&cell.chunk, 1}};
}

Zone zone_of(const RegionRecord& region, const Directory& directory) {
  return {region.core,
          region.corners.of(directory.corners),
          region.radius,
          region.radius + region.unload_margin,
          region.chunks.of(directory.links),
          directory.overhang_of(region)};
}

Box all_of_space() {
  return {{-infinity, -infinity, -infinity}, {infinity, infinity, infinity}};
}

double distance_between(const Box& one, const Box& other) {
  double sum = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const double gap =
        std::max({0.0, one.min[axis] - other.max[axis], other.min[axis] - one.max[axis]});
    sum += gap * gap;
  }
  return std::sqrt(sum);
}

}  // namespace worldbake::detail
