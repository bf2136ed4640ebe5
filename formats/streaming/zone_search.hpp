#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>

#include "formats/streaming/zone.hpp"
#include "worldbake/detail/search.hpp"

namespace worldbake::detail {

/// Finds the zones that keep their chunks loaded for a source at one point. The time depends on how
/// many zones are near, and not on how many there are. Each zone is given to `visit(zone,
/// distance)`.
template <class Visit>
class ZoneSearch {
 public:
  /// `point` must be finite.
  ZoneSearch(const Directory& directory, GroundAxes ground, const Point& point, Visit visit)
      : directory_(directory), ground_(ground), point_(point), visit_(visit) {}

  void among_cells(const LayerRecord& layer) {
    const Index low{index_at(layer, 0, -1), index_at(layer, 1, -1)};
    const Index high{index_at(layer, 0, 1), index_at(layer, 1, 1)};
    std::span<const CellRecord> rest = from(layer.cells.of(directory_.cells), low);
    while (!rest.empty() && rest.front().index[0] <= high[0]) {
      const CellRecord& cell = rest.front();
      rest = rest.subspan(1);
      if (cell.index[1] < low[1]) {
        rest = from(rest, {cell.index[0], low[1]});
      } else if (cell.index[1] > high[1]) {
        rest = from(rest, {cell.index[0] + 1, low[1]});
      } else {
        offer(zone_of(layer, cell, ground_));
      }
    }
  }

  void among_regions() { among(directory_.regions); }

 private:
  using Index = std::array<std::int64_t, 2>;

  /// The index of the cell that is just past the layer's reach, on one `side` of the point.
  std::int64_t index_at(const LayerRecord& layer, std::size_t axis, int side) const {
    constexpr double farthest = 4e18;
    const double reach = layer.load_distance + layer.unload_margin + Zone::tolerance;
    const double index = layer.cell_size > 0
                             ? std::floor((point_[ground_[axis]] + side * reach) / layer.cell_size)
                             : 0;
    return static_cast<std::int64_t>(std::clamp(index, -farthest, farthest)) + side;
  }

  static std::span<const CellRecord> from(std::span<const CellRecord> cells, const Index& first) {
    return cells.subspan(
        first_where(cells.size(), [&](std::size_t each) { return cells[each].index >= first; }));
  }

  void among(std::span<const RegionRecord> tree) {
    const std::size_t middle = tree.size() / 2;
    if (!tree.empty() && distance_between(tree[middle].tree_reach, {point_, point_}) == 0) {
      offer(zone_of(tree[middle], directory_));
      among(tree.first(middle));
      among(tree.subspan(middle + 1));
    }
  }

  void offer(const Zone& zone) {
    const double distance = zone.distance_to(point_, ground_);
    if (zone.keeps_at(distance)) {
      visit_(zone, distance);
    }
  }

  const Directory& directory_;
  GroundAxes ground_;
  const Point& point_;
  Visit visit_;
};

}  // namespace worldbake::detail
