#include "runtime-loader/objects/spatial/spatial_grid.hpp"

#include "formats/saves/scene_plan.hpp"

namespace worldbake::detail {
namespace {

/// Every number gives some cell, however large it is.
std::int64_t cell_of(double coordinate, double cell_size) {
  constexpr double farthest = 1e18;
  const double cell = std::min(farthest, std::max(-farthest, coordinate / cell_size));
  const auto toward_zero = static_cast<std::int64_t>(cell);
  return toward_zero - (static_cast<double>(toward_zero) > cell ? 1 : 0);
}

}  // namespace

bool SpatialGrid::set_up(Stack& stack, SceneCore& scene, std::uint64_t count, double cell_size) {
  for (Tier& tier : tiers_) {
    tier.cell_size = cell_size;
    cell_size *= 4;
  }
  const bool has_room = stack.allocate_array<plan::grid_node_bytes>(count, nodes_) &&
                        stack.allocate_array<4>(count, loose_) && buckets_.set_up(stack, count);
  scene.nodes = nodes_;
  return has_room;
}

void SpatialGrid::settle() {
  while (search_count_ == 0 && loose_count_ > 0) {
    const std::uint32_t index = loose_[--loose_count_];
    nodes_[index].loose_place = no_index;
    if (nodes_[index].previous != GridNode::removed) {
      link(index);
    }
  }
}

void SpatialGrid::link(std::uint32_t index) {
  GridNode& node = nodes_[index];
  std::size_t number = 0;
  while (number + 1 < tier_count && 2 * node.radius > tiers_[number].cell_size) {
    ++number;
  }
  Tier& tier = tiers_[number];
  const Coordinates centre = coordinates_of(node.position);
  const std::uint64_t key =
      key_of(number, {cell_of(centre[0], tier.cell_size), cell_of(centre[1], tier.cell_size),
                      cell_of(centre[2], tier.cell_size)});
  if (key != node.cell) {
    if (node.cell != 0) {
      unlink(node);
    }
    if (tier.count++ == 0) {
      tier = {tier.cell_size, Extent(), 0, 1};
    }
    node.cell = key;
    node.previous = no_index;
    node.next = std::exchange(buckets_.of(key), index);
    if (node.next != no_index) {
      nodes_[node.next].previous = index;
    }
  }
  tier.radius = std::max(tier.radius, node.radius);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    tier.centres.low[axis] = std::min(tier.centres.low[axis], centre[axis]);
    tier.centres.high[axis] = std::max(tier.centres.high[axis], centre[axis]);
  }
}

void SpatialGrid::unlink(GridNode& node) {
  (node.previous != no_index ? nodes_[node.previous].next : buckets_.of(node.cell)) = node.next;
  if (node.next != no_index) {
    nodes_[node.next].previous = node.previous;
  }
  --tiers_[node.cell % tier_count].count;
  node.cell = 0;
}

double SpatialGrid::find_cells(const Extent& extent,
                               std::array<CellRange, tier_count>& ranges) const {
  double total = 0;
  for (std::size_t number = 0; number < tier_count; ++number) {
    const Tier& tier = tiers_[number];
    CellRange range;
    double cells = tier.count != 0 ? 1 : 0;
    for (std::size_t axis = 0; axis < 3 && cells > 0; ++axis) {
      const double low = std::max(tier.centres.low[axis], beyond(extent.low[axis], -tier.radius));
      const double high = std::min(tier.centres.high[axis], beyond(extent.high[axis], tier.radius));
      range.first[axis] = cell_of(low, tier.cell_size);
      range.last[axis] = cell_of(high, tier.cell_size);
      cells *= low <= high ? static_cast<double>(range.last[axis] - range.first[axis] + 1) : 0;
    }
    if (cells > 0) {
      ranges[number] = range;
      total += cells;
    }
  }
  return total;
}

Extent SpatialGrid::bounds() const {
  Extent all;
  for (const Tier& tier : tiers_) {
    for (std::size_t axis = 0; axis < 3 && tier.count != 0; ++axis) {
      all.low[axis] = std::min(all.low[axis], beyond(tier.centres.low[axis], -tier.radius));
      all.high[axis] = std::max(all.high[axis], beyond(tier.centres.high[axis], tier.radius));
    }
  }
  return all;
}

}  // namespace worldbake::detail
