#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "baker/budget/weights.hpp"

namespace worldbake::baker {

struct WorstCase {
  /// By measure: never less than the streamed chunks and resources that are needed at once add up
  /// to, wherever the sources are and however they got there. What loads with the level is left
  /// out.
  Amounts bounds;

  /// By measure: the place where one source was seen to need the most. None if it nowhere needs
  /// any.
  std::vector<std::optional<detail::Point>> places;
};

/// Branch and bound over space. A box can need at most the zones that touch it, so the box that
/// might be worst is halved until a point is found that needs as much. The search has a limit of
/// steps; stopping early leaves the bounds higher than they need be, and still true.
WorstCase find_worst_case(Demand& demand, const Weights& weights, std::uint32_t sources);

}  // namespace worldbake::baker
