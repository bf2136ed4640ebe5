#pragma once

#include <cstdint>
#include <span>

#include "formats/streaming/zone_search.hpp"
#include "runtime-loader/level/loaded_level.hpp"
#include "runtime-loader/streaming/unit_list.hpp"

namespace worldbake::detail {

/// What streaming follows, which is a point, a chunk of the current level, or nothing.
struct Source {
  Point position{};
  std::uint32_t chunk = no_index;
  float reach = 1;  ///< The share of each layer's load distance that counts.
  bool has_position = false;
};

/// Calls `visit(zone, distance, const LayerRecord*)` for each zone that can keep its chunks for a
/// source at `point`. The layer is null for a region that the world declares. Layers that are off
/// are left out.
template <class Visit>
void for_each_zone_at(const LoadedLevel& level, const Point& point, Visit visit) {
  const Directory& directory = level.directory();
  std::uint32_t searched_layer = 0;
  ZoneSearch search(directory, level.ground(), point, [&](const Zone& zone, double distance) {
    const std::uint32_t layer = zone.overhang != nullptr ? zone.overhang->layer : searched_layer;
    if (layer == no_index || level.layers()[layer]) {
      visit(zone, distance, layer != no_index ? &directory.layers[layer] : nullptr);
    }
  });
  for (; searched_layer < directory.layers.size(); ++searched_layer) {
    if (level.layers()[searched_layer]) {
      search.among_cells(directory.layers[searched_layer]);
    }
  }
  searched_layer = no_index;
  search.among_regions();
}

/// Lists in `marked` the units that are now needed, and sets `is_marked`, `distance` and `priority`
/// for each. They are the chunks that a source wants, the chunks already needed that are still
/// within a margin, the `needed` units that are held, and all that those depend on. No unit may be
/// marked beforehand.
void mark_needed_units(LoadedLevel& level, std::span<const Source> sources, const UnitList& needed,
                       UnitList& marked);

/// Marks one unit, and all that it depends on, in the same way.
void mark_with_dependencies(LoadedLevel& level, std::uint32_t unit, UnitList& marked);

}  // namespace worldbake::detail
