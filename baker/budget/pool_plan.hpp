#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "baker/budget/weights.hpp"

namespace worldbake::baker {

/// Room that a level's streaming can never run out of.
struct PoolPlan {
  std::vector<detail::PoolRecord> pools;
  std::uint64_t named_count = 0;  ///< The most streamed objects with an id at once.
  std::optional<detail::Point> worst_place;
  Amounts other_bounds;
};

/// The same search bounds some `other` measures of the chunks.
PoolPlan plan_pools(Demand& demand, std::uint32_t sources, const Weights& other);

}  // namespace worldbake::baker
