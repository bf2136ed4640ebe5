#pragma once

#include <cstdint>
#include <vector>

#include "baker/budget/weights.hpp"

namespace worldbake::baker {

/// Block sizes for a level's pools, smallest first. More sizes waste less in each block, but pools
/// that are fullest in different places cannot lend to each other. This picks the sizes that cost
/// least over a sample of places; any choice would be safe.
std::vector<std::uint64_t> choose_block_sizes(Demand& demand, std::uint32_t sources);

/// A measure for each block size, in order: how many blocks of it a chunk or a resource takes.
Weights blocks_of(const detail::Directory& directory, std::span<const std::uint64_t> block_sizes);

}  // namespace worldbake::baker
