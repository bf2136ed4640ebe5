#include "cli/simulation/lateness.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "baker/diagnostics/wording.hpp"

namespace worldbake::cli {
namespace {

constexpr double for_ever = std::numeric_limits<double>::infinity();

/// When each chunk was loaded, in order.
std::map<std::string_view, std::vector<Interval>> stays_of(const Walk& walk) {
  std::map<std::string_view, std::vector<Interval>> stays;
  for (const WalkEvent& event : walk.events) {
    if (event.is_load) {
      stays[event.chunk].push_back({event.time, for_ever});
    } else {
      stays[event.chunk].back().to = event.time;
    }
  }
  return stays;
}

/// How late a chunk was for one visit, if it was. An arrival after the next visit has begun is that
/// visit's.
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

}  // namespace

std::vector<Destination> destinations_of(const BakedLevel& level, detail::GroundAxes ground,
                                         const Route& route, bool all_layers) {
  const detail::Directory& directory = level.directory;
  std::map<std::uint32_t, Destination> found;
  const auto consider = [&](std::uint32_t chunk, const detail::Box& box, bool is_cell,
                            const std::string& remedy) {
    if (std::vector<Interval> visits = route.visits(box, is_cell); !visits.empty()) {
      found.try_emplace(chunk, Destination{&directory.chunks[chunk], visits, is_cell, remedy});
    }
  };
  for (const detail::LayerRecord& layer : directory.layers) {
    const std::string remedy =
        "raise load_distance of " + baker::quote(layer.name.of(directory.text));
    for (const detail::CellRecord& cell : layer.cells.of(directory.cells)) {
      if (layer.cell_size > 0 && (all_layers || layer.starts_enabled != 0)) {
        consider(cell.chunk, zone_of(layer, cell, ground).core, true, remedy);
      }
    }
  }
  std::map<std::uint32_t, std::vector<std::string_view>> regions;
  for (const detail::RegionRecord& region : directory.regions) {
    for (const std::uint32_t chunk : region.chunks.of(directory.links)) {
      regions[chunk].push_back(region.name.of(directory.text));
    }
  }
  for (auto& [chunk, names] : regions) {
    if (const std::uint32_t bounds = directory.chunks[chunk].bounds; bounds != detail::no_index) {
      std::ranges::sort(names);
      consider(
          chunk, directory.bounds[bounds], false,
          (names.size() > 1 ? "widen the regions " : "widen the region ") + baker::listed(names));
    }
  }
  std::vector<Destination> destinations;
  destinations.reserve(found.size());
  for (auto& [chunk, destination] : found) {
    destinations.push_back(std::move(destination));
  }
  return destinations;
}

std::vector<LateChunk> find_late_chunks(const BakedLevel& level,
                                        std::span<const Destination> destinations,
                                        const Walk& walk) {
  auto stays = stays_of(walk);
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
      late.push_back(
          {name, worst->entered, worst->seconds_late, worst->arrived, destination.remedy});
    }
  }
  return late;
}

}  // namespace worldbake::cli
