#include "cli/simulation/lateness.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "baker/base/diagnostics/wording.hpp"
#include "cli/baked/landscape.hpp"

namespace worldbake::cli {
namespace {

constexpr double for_ever = std::numeric_limits<double>::infinity();

/// The stretches of time during which each chunk was loaded, in order.
using Stays = std::map<std::string_view, std::vector<Interval>>;

Stays stays_of(const Walk& walk) {
  Stays stays;
  for (const WalkEvent& event : walk.events) {
    if (event.is_load) {
      stays[event.chunk].push_back({event.time, for_ever});
    } else {
      stays[event.chunk].back().to = event.time;
    }
  }
  return stays;
}

/// How late a chunk was for one visit, if it was late. An arrival after the next visit has begun
/// counts for that next visit.
std::optional<LateChunk> lateness(Interval visit, double next_visit,
                                  std::span<const Interval> stays) {
  const auto stay =
      std::ranges::find_if(stays, [&](Interval each) { return each.to >= visit.from; });
  if (stay != stays.end() && stay->from <= visit.from) {
    return std::nullopt;
  }
  const bool arrived = stay != stays.end() && stay->from < next_visit;
  return LateChunk{{}, visit.from, (arrived ? stay->from : visit.to) - visit.from, arrived, {}};
}

std::string stand_in_at(double time, const detail::CellPlace& place, const BakedLevel& level,
                        Stays& stays) {
  for (const detail::CellPlace& coarser : stand_ins_over(place, level.directory)) {
    const std::uint32_t chunk = find_cell(level.directory, coarser);
    const std::string_view name =
        chunk != detail::no_index ? level.name_of(level.directory.chunks[chunk]) : "";
    if (!lateness({time, time}, for_ever, stays[name])) {
      return std::string(name);
    }
  }
  return "";
}

/// Gathers the chunks that a route goes into.
class DestinationFinder {
 public:
  DestinationFinder(const detail::Directory& directory, detail::GroundAxes ground,
                    const Route& route, bool all_layers)
      : directory_(directory), ground_(ground), route_(route), all_layers_(all_layers) {}

  void add_cells() {
    for (const detail::LayerRecord& layer : directory_.layers) {
      for (const detail::CellRecord& cell : layer.cells.of(directory_.cells)) {
        if (layer.cell_size > 0) {
          add_cell(cell.chunk, layer, route_.visits(zone_of(layer, cell, ground_).core, true));
          if (const auto entered = found_.find(cell.chunk); entered != found_.end()) {
            entered->second.cell = {static_cast<std::uint32_t>(&layer - directory_.layers.data()),
                                    cell.index};
          }
        }
      }
    }
    for (const detail::RegionRecord& region : directory_.regions) {
      const detail::OverhangRecord* overhang = directory_.overhang_of(region);
      for (const std::uint32_t chunk : region.chunks.of(directory_.links)) {
        if (overhang != nullptr) {
          add_cell(chunk, directory_.layers[overhang->layer],
                   route_.visits(region.core.min, overhang->radius, ground_));
        }
      }
    }
  }

  void add_chunks_of_regions() {
    std::map<std::uint32_t, std::vector<std::string_view>> regions;
    for (const detail::RegionRecord& region : directory_.regions) {
      for (const std::uint32_t chunk : region.chunks.of(directory_.links)) {
        if (directory_.overhang_of(region) == nullptr) {
          regions[chunk].push_back(region.name.of(directory_.text));
        }
      }
    }
    for (auto& [chunk, names] : regions) {
      const detail::ChunkRecord& record = directory_.chunks[chunk];
      const std::vector<Interval> visits =
          record.bounds != detail::no_index ? route_.visits(directory_.bounds[record.bounds], false)
                                            : std::vector<Interval>();
      if (!visits.empty()) {
        std::ranges::sort(names);
        const std::string remedy =
            (names.size() > 1 ? "widen the regions " : "widen the region ") + baker::listed(names);
        found_.try_emplace(chunk, Destination{&record, visits, false, remedy});
      }
    }
  }

  std::vector<Destination> take() {
    std::vector<Destination> destinations;
    destinations.reserve(found_.size());
    for (auto& [chunk, destination] : found_) {
      destinations.push_back(std::move(destination));
    }
    return destinations;
  }

 private:
  void add_cell(std::uint32_t chunk, const detail::LayerRecord& layer,
                std::vector<Interval> visits) {
    if (visits.empty() || (!all_layers_ && layer.starts_enabled == 0)) {
      return;
    }
    Destination& destination = found_[chunk];
    visits.insert(visits.end(), destination.visits.begin(), destination.visits.end());
    destination = {&directory_.chunks[chunk], joined(std::move(visits)), true,
                   "raise load_distance of " + baker::quote(layer.name.of(directory_.text)),
                   destination.cell};
  }

  const detail::Directory& directory_;
  detail::GroundAxes ground_;
  const Route& route_;
  bool all_layers_;
  std::map<std::uint32_t, Destination> found_;
};

}  // namespace

std::vector<Destination> destinations_of(const BakedLevel& level, detail::GroundAxes ground,
                                         const Route& route, bool all_layers) {
  DestinationFinder finder(level.directory, ground, route, all_layers);
  finder.add_cells();
  finder.add_chunks_of_regions();
  return finder.take();
}

std::vector<LateChunk> find_late_chunks(const BakedLevel& level,
                                        std::span<const Destination> destinations,
                                        const Walk& walk) {
  Stays stays = stays_of(walk);
  std::vector<LateChunk> late;
  for (const Destination& destination : destinations) {
    const std::string name(level.name_of(*destination.chunk));
    const std::vector<Interval>& own = stays[level.name_of(*destination.chunk)];
    const bool was_wanted =
        destination.is_sure_to_be_wanted || !own.empty() || walk.wanted.contains(name);
    if (!was_wanted || std::ranges::count(walk.failures, name, &WalkFailure::chunk) != 0) {
      continue;
    }
    std::optional<LateChunk> worst;
    const std::vector<Interval>& visits = destination.visits;
    for (std::size_t index = 0; index < visits.size(); ++index) {
      const double next = index + 1 < visits.size() ? visits[index + 1].from : for_ever;
      const std::optional<LateChunk> each = lateness(visits[index], next, own);
      worst = each && (!worst || each->seconds_late > worst->seconds_late) ? each : worst;
    }
    if (worst) {
      late.push_back({name, worst->entered, worst->seconds_late, worst->arrived, destination.remedy,
                      stand_in_at(worst->entered, destination.cell, level, stays)});
    }
  }
  return late;
}

}  // namespace worldbake::cli
