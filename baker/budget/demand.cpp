#include "baker/budget/demand.hpp"

#include <utility>

#include "formats/streaming/zone_search.hpp"

namespace worldbake::baker {

using detail::Zone;

Demand::Demand(const detail::Directory& directory, detail::GroundAxes ground)
    : directory_(directory), ground_(ground) {
  // What does not stream, and what is wanted everywhere, is marked once and stays marked.
  const std::uint32_t unit_count = directory.unit_count();
  for (std::uint32_t unit = 0; unit < unit_count; ++unit) {
    has_chunk_.push_back(directory.is_chunk(unit) && streams(directory.chunks[unit]) ? 0 : 1);
  }
  for (const detail::ResourceRecord& resource : directory.resources) {
    has_resource_.push_back(streams(resource) ? 0 : 1);
  }
  for (std::uint32_t unit = 0; unit < unit_count; ++unit) {
    if (directory.unit(unit).is_on_demand != 0) {
      add_needs_of(unit);
    }
  }
  for (const detail::LayerRecord& layer : directory.layers) {
    for (const detail::CellRecord& cell : layer.cells.of(directory.cells)) {
      if (layer.cell_size > 0) {
        zones_.push_back(zone_of(layer, cell, ground));
      } else {
        add({&cell.chunk, 1});
      }
    }
  }
  for (const detail::RegionRecord& region : directory.regions) {
    zones_.push_back(zone_of(region, directory));
  }
  finish();
  everywhere_ = std::exchange(found_, {});
}

const LoadSet& Demand::of_zones(std::span<const std::uint32_t> zones) {
  start();
  for (const std::uint32_t zone : zones) {
    add(zones_[zone].chunks);
  }
  return finish();
}

const LoadSet& Demand::of_chunk(std::uint32_t chunk) {
  start();
  add({&chunk, 1});
  return finish();
}

const LoadSet& Demand::of_all_zones() {
  start();
  for (const Zone& zone : zones_) {
    add(zone.chunks);
  }
  return finish();
}

const LoadSet& Demand::at(const detail::Point& point) {
  start();
  detail::ZoneSearch search(directory_, ground_, point,
                            [&](const Zone& zone, double /*distance*/) { add(zone.chunks); });
  for (const detail::LayerRecord& layer : directory_.layers) {
    search.among_cells(layer);
  }
  search.among_regions();
  return finish();
}

void Demand::start() {
  for (const std::uint32_t chunk : found_.chunks) {
    has_chunk_[chunk] = 0;
  }
  for (const std::uint32_t resource : found_.resources) {
    has_resource_[resource] = 0;
  }
  found_.chunks.clear();
  found_.resources.clear();
}

void Demand::add(std::span<const std::uint32_t> chunks) {
  steps_ += chunks.size();
  for (const std::uint32_t chunk : chunks) {
    if (std::exchange(has_chunk_[chunk], 1) == 0) {
      found_.chunks.push_back(chunk);
    }
  }
}

void Demand::add_needs_of(std::uint32_t unit) {
  add(directory_.dependencies_of(unit));
  steps_ += directory_.resources_of(unit).size();
  for (const std::uint32_t name : directory_.resources_of(unit)) {
    if (const std::uint32_t resource = directory_.owner_of(name);
        std::exchange(has_resource_[resource], 1) == 0) {
      found_.resources.push_back(resource);
    }
  }
}

const LoadSet& Demand::finish() {
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows as dependencies are found.
  for (std::size_t next = 0; next < found_.chunks.size(); ++next) {
    add_needs_of(found_.chunks[next]);
  }
  return found_;
}

}  // namespace worldbake::baker
