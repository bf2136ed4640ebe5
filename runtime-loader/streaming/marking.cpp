#include "runtime-loader/streaming/marking.hpp"

#include <algorithm>

#include "formats/streaming/zone_search.hpp"

namespace worldbake::detail {
namespace {

class Marker {
 public:
  Marker(LoadedLevel& level, ChunkList& marked)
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
    if (!source.has_position) {
      return;
    }
    const Point& point = source.position;
    ZoneSearch search(directory_, level_.ground(), point,
                      [&](const Zone& zone, double distance) { mark_in(zone, distance, point); });
    for (std::size_t layer = 0; layer < directory_.layers.size(); ++layer) {
      if (level_.layers()[layer]) {
        search.among_cells(directory_.layers[layer]);
      }
    }
    search.among_regions();
  }

  // The list is also the queue of chunks whose dependencies are still to be marked.
  void mark_dependencies() {
    for (std::size_t next = 0; next < marked_.items().size(); ++next) {
      const std::uint32_t owner = marked_.items()[next];
      for (const std::uint32_t chunk : directory_.dependencies_of(owner)) {
        mark(chunk, level_.chunks()[owner].distance);
      }
    }
  }

 private:
  void mark_in(const Zone& zone, double distance, const Point& point) {
    if (zone.overhang != nullptr && !level_.layers()[zone.overhang->layer]) {
      return;
    }
    const double to_objects =
        zone.overhang != nullptr ? distance - zone.overhang->radius : distance;
    for (const std::uint32_t chunk : zone.chunks) {
      if (zone.wants_at(distance) || level_.chunks()[chunk].is_needed) {
        const std::uint32_t bounds = directory_.chunks[chunk].bounds;
        const double to_chunk = bounds != no_index
                                    ? distance_between(directory_.bounds[bounds], {point, point})
                                    : to_objects;
        mark(chunk, static_cast<float>(std::min(1e30, std::max(0.0, to_chunk))));
      }
    }
  }

  void mark(std::uint32_t chunk, float distance) {
    ChunkState& state = level_.chunks()[chunk];
    if (state.is_marked) {
      state.distance = std::min(state.distance, distance);
    } else if (directory_.chunks[chunk].loads_with_level == 0) {
      state.is_marked = true;
      state.distance = distance;
      marked_.add(chunk);
    }
  }

  LoadedLevel& level_;
  const Directory& directory_;
  ChunkList& marked_;
};

}  // namespace

void mark_needed_chunks(LoadedLevel& level, std::span<const Source> sources, ChunkList& marked) {
  marked.clear();
  Marker marker(level, marked);
  marker.mark_layers_without_cells();
  for (const Source& source : sources) {
    marker.mark_for(source);
  }
  marker.mark_dependencies();
}

}  // namespace worldbake::detail
