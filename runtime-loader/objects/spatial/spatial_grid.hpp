#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>

#include "formats/exact_math.hpp"
#include "runtime-loader/memory/stack.hpp"
#include "runtime-loader/objects/storage/buckets.hpp"
#include "worldbake/detail/scene_core.hpp"

namespace worldbake::detail {

using Coordinates = std::array<double, 3>;

inline Coordinates coordinates_of(const Position& position) {
  return {position.x, position.y, position.z};
}

/// A box. It starts inside out, so that it holds nothing.
struct Extent {
  static constexpr double endless = std::numeric_limits<double>::infinity();

  Coordinates low{endless, endless, endless};
  Coordinates high{-endless, -endless, -endless};

  bool touches(const Extent& other) const {
    return low[0] <= other.high[0] && high[0] >= other.low[0] && low[2] <= other.high[2] &&
           high[2] >= other.low[2] && low[1] <= other.high[1] && high[1] >= other.low[1];
  }

  void add(const Extent& other) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      low[axis] = std::min(low[axis], other.low[axis]);
      high[axis] = std::max(high[axis], other.high[axis]);
    }
  }
};

/// A place a little more than `reach` beyond `edge`, so that rounding cannot lose a sphere that
/// only just touches.
inline double beyond(double edge, double reach) {
  return edge + reach + std::copysign(1e-13 * (std::abs(edge) + std::abs(reach)), reach);
}

/// The index of the actors, which is a hashed grid of cubes in several tiers. Each tier has cells
/// four times as wide as the tier below. A node is in the cell of its centre, in the first tier
/// whose cells are as wide as the node.
///
/// A node that is new or has moved is only put on the *loose* list, and finds its cell before the
/// next search. So moving is cheap, and is safe while a search is running.
class SpatialGrid {
 public:
  /// Says that a search is running, during which no node changes its cell and none may be removed.
  class Search {
   public:
    explicit Search(SpatialGrid& grid) : grid_(grid) {
      grid.settle();
      ++grid.search_count_;
      loose_count_ = grid.loose_count_;
    }
    ~Search() { --grid_.search_count_; }
    Search(const Search&) = delete;
    Search& operator=(const Search&) = delete;

    /// Calls `visit(index)` once for each node that may touch `extent`, until that returns false.
    template <class Visit>
    bool for_each_near(const Extent& extent, Visit visit) const;

    bool has_since_moved(const GridNode& node) const {
      return node.loose_place != no_index && node.loose_place >= loose_count_;
    }

   private:
    static constexpr std::size_t batch_size = 32;

    template <class Visit>
    bool for_each_in_cells(std::span<std::uint64_t> keys, Visit& visit) const;

    SpatialGrid& grid_;
    /// How many nodes were loose when the search started. There are some only for a search inside
    /// another search.
    std::uint32_t loose_count_;
  };

  [[nodiscard]] bool set_up(Stack& stack, SceneCore& scene, std::uint64_t count, double cell_size);

  /// Adds a node, or says that its position has changed.
  void touch(std::uint32_t index) {
    GridNode& node = nodes_[index];
    if (node.cell == 0) {
      node.previous = no_index;
    }
    if (node.loose_place == no_index) {
      node.loose_place = loose_count_;
      loose_[loose_count_++] = index;
    }
  }

  /// A loose node stays on the loose list, and `settle` later passes over it.
  void remove(std::uint32_t index) {
    GridNode& node = nodes_[index];
    if (node.cell != 0) {
      unlink(node);
    }
    node.previous = GridNode::removed;
  }

  /// Puts the loose nodes in their cells, unless a search is running.
  void settle();

  double cell_size() const { return tiers_[0].cell_size; }
  std::size_t capacity() const { return nodes_.size(); }

  /// A box that holds every node that is in a cell. The box is inside out if there is no such node.
  Extent bounds() const;

 private:
  static constexpr std::size_t tier_count = 16;
  using Cell = std::array<std::int64_t, 3>;

  struct Tier {
    double cell_size = 0;
    Extent centres{};  ///< This box and the radius only grow, until the tier is empty.
    float radius = 0;
    std::uint32_t count = 0;
  };

  struct CellRange {
    Cell first{};
    Cell last{-1, -1, -1};
  };

  static std::uint64_t key_of(std::size_t tier, const Cell& cell) {
    const auto part = [&](std::size_t axis) { return static_cast<std::uint64_t>(cell[axis]); };
    const std::uint64_t mixed = part(0) * 0x9E37'79B9'7F4A'7C15U +
                                part(1) * 0xC2B2'AE3D'27D4'EB4FU + part(2) * 0x1656'67B1'9E37'79F9U;
    return (mixed & ~std::uint64_t{2 * tier_count - 1}) | tier_count | tier;
  }

  /// Fills `ranges`, and gives the number of cells in them.
  double find_cells(const Extent& extent, std::array<CellRange, tier_count>& ranges) const;
  void link(std::uint32_t index);
  void unlink(GridNode& node);

  std::span<GridNode> nodes_;
  Buckets buckets_;
  std::span<std::uint32_t> loose_;
  std::uint32_t loose_count_ = 0;
  std::uint32_t search_count_ = 0;
  std::array<Tier, tier_count> tiers_{};
};

// The chains are walked side by side, so that the waits for memory overlap.
template <class Visit>
bool SpatialGrid::Search::for_each_in_cells(std::span<std::uint64_t> keys, Visit& visit) const {
  std::array<std::uint32_t, batch_size> next;
  std::ranges::transform(keys, next.begin(), [&](auto key) { return grid_.buckets_.of(key); });
  for (std::size_t count = keys.size(); count > 0;) {
    const std::size_t before = std::exchange(count, 0);
    for (std::size_t chain = 0; chain < before; ++chain) {
      keys[count] = keys[chain];
      next[count] = next[chain];
      const bool goes_on = next[chain] != no_index;
      prefetch(&grid_.nodes_[goes_on ? next[chain] : 0].position);
      prefetch(&grid_.nodes_[goes_on ? next[chain] : 0].loose_place);
      count += goes_on ? 1 : 0;
    }
    for (std::size_t chain = 0; chain < count; ++chain) {
      const GridNode& node = grid_.nodes_[next[chain]];
      const std::uint32_t index = std::exchange(next[chain], node.next);
      if (node.cell == keys[chain] && node.loose_place >= loose_count_ && !visit(index)) {
        return false;
      }
    }
  }
  return true;
}

template <class Visit>
bool SpatialGrid::Search::for_each_near(const Extent& extent, Visit visit) const {
  bool goes_on = std::ranges::all_of(grid_.loose_.first(loose_count_), visit);
  std::array<CellRange, tier_count> ranges;
  if (grid_.find_cells(extent, ranges) > static_cast<double>(grid_.capacity()) / 4) {
    for (std::uint32_t index = 0; goes_on && index < grid_.capacity(); ++index) {
      const GridNode& node = grid_.nodes_[index];
      goes_on = node.cell == 0 || node.loose_place < loose_count_ || visit(index);
    }
    return goes_on;
  }
  std::array<std::uint64_t, batch_size> keys;
  std::size_t count = 0;
  for (std::size_t tier = 0; tier < tier_count; ++tier) {
    const auto& [first, last] = ranges[tier];
    for (Cell cell = first; goes_on && cell[0] <= last[0]; ++cell[0]) {
      for (cell[1] = first[1]; goes_on && cell[1] <= last[1]; ++cell[1]) {
        for (cell[2] = first[2]; goes_on && cell[2] <= last[2]; ++cell[2]) {
          keys[count] = key_of(tier, cell);
          count = (count + 1) % batch_size;
          goes_on = count != 0 || for_each_in_cells(keys, visit);
        }
      }
    }
  }
  return goes_on && for_each_in_cells(std::span(keys).first(count), visit);
}

}  // namespace worldbake::detail
