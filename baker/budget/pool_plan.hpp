#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "baker/budget/weights.hpp"

namespace worldbake::baker {

/// Pool sizes that a level's streaming can never run out of.
struct PoolPlan {
  std::vector<detail::PoolRecord> pools;
  std::uint64_t named_count = 0;  ///< The most streamed objects with an id that are loaded at once.
  std::optional<detail::Point> worst_place;
  Amounts other_bounds;
};

/// Plans a level's pools. The same search also finds bounds for the `other` measures of the chunks.
PoolPlan plan_pools(Demand& demand, std::uint32_t sources, const Weights& other);

/// Chooses the block sizes of a level's pools, smallest first. More sizes waste less in each block,
/// but pools that are fullest in different places cannot lend blocks to each other. This picks the
/// sizes that cost least over a sample of places. Any choice would be safe.
std::vector<std::uint64_t> choose_block_sizes(Demand& demand, std::uint32_t sources);

/// One measure for each block size, in order. It says how many blocks of that size each chunk and
/// resource takes.
Weights blocks_of(const detail::Directory& directory, std::span<const std::uint64_t> block_sizes);

}  // namespace worldbake::baker
