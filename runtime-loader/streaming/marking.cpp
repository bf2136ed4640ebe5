#include "runtime-loader/streaming/marking.hpp"

#include <algorithm>

namespace worldbake::detail {
namespace {

class Marker {
 public:
  Marker(LoadedLevel& level, UnitList& marked)
      : level_(level), directory_(level.directory()), marked_(marked) {}

  void mark_layers_without_cells() {
    for (std::size_t layer = 0; layer < directory_.layers.size(); ++layer) {
      if (level_.layers()[layer] && directory_.layers[layer].cell_size == 0) {
        for (const CellRecord& cell : directory_.layers[layer].cells.of(directory_.cells)) {
          mark(cell.chunk, 0);
        }
      }
    }
  }

  void mark_for(const Source& source) {
    if (source.chunk != no_index) {
      mark(source.chunk, 0);
    }
    if (source.has_position) {
      for_each_zone_at(level_, source.position,
                       [&](const Zone& zone, double distance, const LayerRecord* layer) {
                         mark_in(zone, distance, layer, source);
                       });
    }
  }

  // The list is also the queue of units whose dependencies are still to be marked.
  void mark_dependencies() {
    for (std::size_t next = 0; next < marked_.items().size(); ++next) {
      const std::uint32_t owner = marked_.items()[next];
      for (const std::uint32_t unit : directory_.dependencies_of(owner)) {
        mark(unit, level_.units()[owner].distance);
      }
    }
  }

  void mark(std::uint32_t unit, float distance) {
    UnitState& state = level_.units()[unit];
    if (state.is_marked) {
      state.distance = std::min(state.distance, distance);
    } else if (const ChunkRecord& record = directory_.unit(unit); record.loads_with_level == 0) {
      state.is_marked = true;
      state.distance = distance;
      state.priority = record.priority;
      marked_.add(unit);
    }
  }

 private:
  void mark_in(const Zone& zone, double distance, const LayerRecord* layer, const Source& source) {
    // A source with a shorter reach counts as being that much further away.
    const double felt =
        distance + (layer != nullptr ? (1.0 - source.reach) * layer->load_distance : 0);
    const double to_objects =
        zone.overhang != nullptr ? distance - zone.overhang->radius : distance;
    const Box point{source.position, source.position};
    for (const std::uint32_t chunk : zone.chunks) {
      if (zone.wants_at(felt) || (level_.units()[chunk].is_needed && zone.keeps_at(felt))) {
        const std::uint32_t bounds = directory_.chunks[chunk].bounds;
        const double to_chunk =
            bounds != no_index ? distance_between(directory_.bounds[bounds], point) : to_objects;
        mark(chunk, static_cast<float>(std::min(1e30, std::max(0.0, to_chunk))));
      }
    }
  }

  LoadedLevel& level_;
  const Directory& directory_;
  UnitList& marked_;
};

}  // namespace

void mark_needed_units(LoadedLevel& level, std::span<const Source> sources, const UnitList& needed,
                       UnitList& marked) {
  marked.clear();
  Marker marker(level, marked);
  marker.mark_layers_without_cells();
  for (const Source& source : sources) {
    marker.mark_for(source);
  }
  for (const std::uint32_t unit : needed.items()) {
    if (level.units()[unit].is_held) {
      marker.mark(unit, 0);
    }
  }
  marker.mark_dependencies();
}

void mark_with_dependencies(LoadedLevel& level, std::uint32_t unit, UnitList& marked) {
  marked.clear();
  Marker marker(level, marked);
  marker.mark(unit, 0);
  marker.mark_dependencies();
}

}  // namespace worldbake::detail
