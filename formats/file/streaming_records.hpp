#pragma once

#include <array>
#include <cstdint>

#include "worldbake/detail/bytes.hpp"

// The tables of a level file that say when its streamed chunks are wanted, and where they go.
namespace worldbake::detail {

using Point = std::array<double, 3>;

/// A box, which includes its faces. A box that is measured on the ground is infinite along the up
/// axis.
struct alignas(8) Box {
  Point min{};
  Point max{};
};

struct alignas(8) LayerRecord {
  /// This is zero for a layer that is one chunk, which is wanted whenever the layer is on.
  double cell_size = 0;
  double load_distance = 0;
  double unload_margin = 0;
  Range name;
  Range cells;  ///< The cells are sorted by index.
  std::uint8_t is_switchable = 0;
  std::uint8_t starts_enabled = 1;
  /// How many of its cells lie along the side of a stand-in's, or zero if it has no stand-in.
  std::uint16_t stand_in_ratio = 0;
  std::uint32_t stand_in = 0;  ///< The index of the layer that stands in for it.
};

struct alignas(8) CellRecord {
  std::array<std::int64_t, 2> index{};
  std::uint32_t chunk = 0;
  std::uint32_t reserved = 0;
};

/// A polygon's corner, along the two ground axes.
struct alignas(8) Corner {
  double first = 0;
  double second = 0;
};

/// The table of regions is also a binary tree. The middle record of any run is the root of that
/// run, and the two halves are beneath it.
struct alignas(8) RegionRecord {
  Box core;        ///< A box itself, a sphere's centre, or a polygon's bounds.
  Box tree_reach;  ///< This box holds the region and all regions beneath it, with their margins.
  double radius = 0;
  double unload_margin = 0;
  Range name;
  Range corners;  ///< A polygon's corners, which turn from the first ground axis toward the second.
  Range chunks;   ///< Links.
};

/// Says that a region stands for objects that reach far out of their cell. Such a region has no
/// name, lists that cell's chunk, and counts only while the cell's layer is on. A level that has
/// any of these records has one for each of its regions, in the same order.
struct alignas(8) OverhangRecord {
  std::uint64_t object = 0;        ///< The id of the largest object, or zero if that is scenery.
  double radius = 0;               ///< Of a circle around their bounding spheres.
  std::uint32_t layer = no_index;  ///< This is `no_index` for a region that the world declares.
  std::uint32_t object_count = 0;
};

/// A pool of equal blocks. A streamed page or resource goes in the first pool whose blocks are
/// large enough.
struct alignas(8) PoolRecord {
  std::uint64_t block_size = 0;
  std::uint64_t block_count = 0;
};

inline constexpr std::size_t max_pools = 16;

/// A level's table of *places* has an offset for each page and then for each resource, or is empty.
/// Two things have overlapping places only if they are never needed together. What has no place
/// goes in a pool or, if it loads on demand, wherever there is room.
inline constexpr std::uint64_t no_place = ~std::uint64_t{0};

/// A level that overlays are merged into has the pools of several bakes. There, this plus the index
/// of a pool is the place of whatever goes in that pool.
inline constexpr std::uint64_t first_pool_place = std::uint64_t{1} << 63U;

static_assert(sizeof(LayerRecord) == 48 && sizeof(CellRecord) == 24 && sizeof(Corner) == 16);
static_assert(sizeof(RegionRecord) == 136 && sizeof(OverhangRecord) == 24 &&
              sizeof(PoolRecord) == 16);

}  // namespace worldbake::detail
