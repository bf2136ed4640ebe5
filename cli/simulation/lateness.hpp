#pragma once

#include <string>
#include <vector>

#include "cli/simulation/walk.hpp"
#include "formats/landscape/stand_in_cells.hpp"
#include "formats/streaming/zone.hpp"

namespace worldbake::cli {

/// A chunk whose cell or overhang, or whose objects' bounds, a route goes into.
struct Destination {
  const detail::ChunkRecord* chunk = nullptr;
  std::vector<Interval> visits;
  bool is_sure_to_be_wanted = false;
  std::string remedy;        ///< What to change so that the chunk starts loading further out.
  detail::CellPlace cell{};  ///< It has no layer unless the chunk is a cell.
};

/// The worst of a chunk's late arrivals.
struct LateChunk {
  std::string name;
  double entered = 0;
  double seconds_late = 0;
  /// A chunk that did not arrive was dropped on the way, and would have been later still.
  bool arrived = true;
  std::string remedy;
  std::string stand_in{};  ///< The finest stand-in for it that was loaded when the route went in.
};

/// The destinations are sorted by name. Cells of layers that are off are left out, unless a region
/// lists them.
std::vector<Destination> destinations_of(const BakedLevel& level, detail::GroundAxes ground,
                                         const Route& route, bool all_layers);

/// The result is sorted by name. A chunk that was never wanted, or that failed, is not late.
std::vector<LateChunk> find_late_chunks(const BakedLevel& level,
                                        std::span<const Destination> destinations,
                                        const Walk& walk);

}  // namespace worldbake::cli
