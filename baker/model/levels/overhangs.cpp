#include "baker/model/levels/overhangs.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "baker/base/support/limits.hpp"
#include "baker/model/levels/level.hpp"

namespace worldbake::baker {
namespace {

double ground_distance(const GroundPoint& one, const GroundPoint& other) {
  const Vector gap{one[0] - other[0], one[1] - other[1], 0};
  return std::sqrt(dot(gap, gap));
}

/// How far a point is outside a cell. Inside, minus the distance to the nearest edge.
double distance_from_cell(const GroundPoint& point, const CellIndex& cell, double size) {
  GroundPoint gaps{};
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const double low = static_cast<double>(cell[axis]) * size;
    gaps[axis] = std::max(low - point[axis], point[axis] - (low + size));
  }
  return gaps[0] > 0 && gaps[1] > 0 ? ground_distance(gaps, {}) : std::max(gaps[0], gaps[1]);
}

/// Widens `overhang` about its centre, so that it holds `other` too.
void absorb(Overhang& overhang, const Overhang& other) {
  overhang.radius =
      std::max(overhang.radius, ground_distance(overhang.centre, other.centre) + other.radius);
  overhang.object_count += other.object_count;
}

/// Joins the overhangs whose centres share a square of a grid, each to the first in its square.
std::vector<Overhang> joined_on_grid(std::span<const Overhang> overhangs, double spacing) {
  std::vector<Overhang> joined;
  std::map<GroundPoint, std::size_t> by_square;
  for (const Overhang& overhang : overhangs) {
    const GroundPoint square{std::floor(overhang.centre[0] / spacing),
                             std::floor(overhang.centre[1] / spacing)};
    if (const auto [first, is_new] = by_square.emplace(square, joined.size()); is_new) {
      joined.push_back(overhang);
    } else {
      absorb(joined[first->second], overhang);
    }
  }
  return joined;
}

/// Leaves out those that lie within an earlier one. Nothing if too many would still be left.
std::optional<std::vector<Overhang>> outermost(std::span<const Overhang> overhangs) {
  std::vector<Overhang> kept;
  for (const Overhang& overhang : overhangs) {
    const auto holder = std::ranges::find_if(kept, [&](const Overhang& each) {
      return ground_distance(each.centre, overhang.centre) + overhang.radius <= each.radius;
    });
    if (holder != kept.end()) {
      absorb(*holder, overhang);
    } else if (kept.size() < limits::overhangs) {
      kept.push_back(overhang);
    } else {
      return std::nullopt;
    }
  }
  return kept;
}

}  // namespace

void find_overhangs(const Chunk& chunk, std::span<Object* const> objects, Up up,
                    std::vector<Overhang>& all) {
  if (!chunk.cell) {
    return;
  }
  const double cell_size = *chunk.layer->cell_size;
  for (const Object* object : objects) {
    const auto [first, second] = ground_of(object->transform.position, up);
    // The sums turn minus zero into zero, so that the order of the objects cannot matter.
    const Overhang overhang{
        {first + 0.0, second + 0.0}, bounding_radius(*object), object->id.value};
    if (distance_from_cell(overhang.centre, *chunk.cell, cell_size) + overhang.radius >
        chunk.layer->load_distance) {
      all.push_back(overhang);
    }
  }
}

std::vector<Overhang> join_overhangs(const Chunk& chunk, std::vector<Overhang> all) {
  if (all.empty()) {
    return {};
  }
  std::ranges::sort(all, std::greater(), [](const Overhang& each) {
    return std::tie(each.radius, each.centre, each.object);
  });
  constexpr double finest_grid = 1.0 / 16;  // The grid's spacing is measured in cells.
  std::optional<std::vector<Overhang>> few = outermost(all);
  for (double spacing = finest_grid * *chunk.layer->cell_size; !few; spacing *= 2) {
    few = outermost(joined_on_grid(all, spacing));
  }
  return *few;
}

}  // namespace worldbake::baker
