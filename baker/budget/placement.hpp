#pragma once

// Gives streamed pages and resources fixed places in a level's memory, for one source.
//
// Two blocks may overlap if they can never be loaded together, which is when no zone of the one is
// a neighbour of a zone of the other. Each block in turn goes to the lowest offset that is free of
// all those that it can be loaded with. Large blocks go first, and small ones fill the gaps between
// them.
//
// Any order gives a placement that is safe, and only its size depends on the order. The work is
// limited by steps and not by time, so that every machine finds the same places.

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "baker/budget/blocks.hpp"
#include "baker/budget/zone_neighbours.hpp"

namespace worldbake::baker {

/// Offsets for some of a level's blocks.
struct Placement {
  std::vector<std::uint64_t> offsets;  ///< A block that is left to the pools has `no_place`.
  std::uint64_t size = 0;              ///< The end of the highest block.
};

class Placer {
 public:
  /// `blocks` must outlive the placer.
  Placer(Demand& demand, std::span<const StreamedBlock> blocks);

  /// Places the blocks with these indices, in this order. It gives nothing if the level is so
  /// tangled that this would take too long.
  std::optional<Placement> place(std::span<const std::uint32_t> order);

  /// Places the same blocks in other orders, until they take at most `goal` bytes or the time for
  /// that is up, and returns the best placement. `order` is the one that gave `first`.
  Placement improve(std::vector<std::uint32_t> order, Placement first, std::uint64_t goal);

 private:
  using Extent = std::pair<std::uint64_t, std::uint64_t>;

  bool find_zones(Demand& demand);

  /// Fills `obstacles_` with the extents of the placed blocks that can be loaded with `block`.
  void find_obstacles(std::uint32_t block, const Placement& placement);

  std::span<const StreamedBlock> blocks_;
  std::optional<Lists> neighbours_;
  Lists zones_of_block_;  ///< A block that is wanted everywhere has no zones.
  std::uint64_t most_steps_ = 0;
  std::uint64_t steps_ = 0;

  // The members below are for the placement that is under way.
  Lists placed_in_zone_;
  std::vector<Extent> obstacles_;
  std::vector<std::uint64_t> zone_seen_;  ///< The last search that has looked at each zone.
  std::vector<std::uint64_t> block_seen_;
  std::uint64_t search_ = 0;
};

}  // namespace worldbake::baker
