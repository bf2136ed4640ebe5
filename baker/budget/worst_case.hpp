#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "baker/budget/weights.hpp"

namespace worldbake::baker {

struct WorstCase {
  /// For each measure, a bound on what the streamed chunks and resources that are needed at once
  /// add up to, wherever the sources are and however they got there. What loads with the level is
  /// left out.
  Amounts bounds;

  /// For each measure, the place where one source was seen to need the most. There is no place for
  /// a measure that is needed nowhere.
  std::vector<std::optional<detail::Point>> places;
};

/// Finds the bounds by branch and bound over space. A box can need at most the zones that touch it,
/// so the box that might be worst is halved until a point is found that needs as much. The search
/// has a limit on its steps. Stopping early leaves the bounds higher than they need be, and still
/// true.
WorstCase find_worst_case(Demand& demand, const Weights& weights, std::uint32_t sources);

}  // namespace worldbake::baker
