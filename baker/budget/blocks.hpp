#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "baker/budget/weights.hpp"

namespace worldbake::baker {

/// A streamed page or resource, which needs a block of the level's memory while it is loaded.
struct StreamedBlock {
  std::uint64_t size = 0;
  std::size_t slot = 0;     ///< Its index in the level's table of places.
  std::uint32_t owner = 0;  ///< The index of its chunk if it is a page, and otherwise its own.
  bool is_page = false;

  /// The weights of the block's chunk or resource.
  std::vector<Weight>& weights_in(Weights& weights) const {
    return (is_page ? weights.chunks : weights.resources)[owner];
  }
};

/// Lists the blocks of a level, with the pages of each chunk together.
std::vector<StreamedBlock> list_blocks(const detail::Directory& directory);

/// Chooses the block sizes of a level's pools, smallest first. More sizes waste less in each block,
/// but pools that are fullest in different places cannot lend blocks to each other. This picks the
/// sizes that cost least for one source over a sample of places. Any choice would be safe.
std::vector<std::uint64_t> choose_block_sizes(Demand& demand,
                                              std::span<const StreamedBlock> blocks);

/// The index of the first of `block_sizes` that holds a block.
inline std::size_t size_class_of(const StreamedBlock& block,
                                 std::span<const std::uint64_t> block_sizes) {
  return static_cast<std::size_t>(std::ranges::lower_bound(block_sizes, block.size) -
                                  block_sizes.begin());
}

/// One measure for each block size, in order. It says how many blocks of that size each chunk and
/// resource takes.
Weights count_blocks(const detail::Directory& directory, std::span<const StreamedBlock> blocks,
                     std::span<const std::uint64_t> block_sizes);

}  // namespace worldbake::baker
