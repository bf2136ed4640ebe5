#pragma once

// Decides where a level's streamed pages and resources go.
//
// Neither of the two ways suits every world. A pool of equal blocks is tight when things are alike
// in size, and serves any number of sources, but each pool has to be as large as its own worst
// place. Fixed places are tight when sizes vary from place to place, but can overlap only for one
// source. So blocks are sorted into size classes, each class gets a pool or places, and the
// cheapest of a few such mixes wins.
//
// More sources must never need less memory. That holds because the size classes do not depend on
// the number of sources, and the cost of each mix only grows with it.

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "baker/budget/worst_case.hpp"

namespace worldbake::baker {

/// The memory that a level streams into, which streaming can never run out of.
struct MemoryLayout {
  std::vector<detail::PoolRecord> pools;
  std::vector<std::pair<std::size_t, std::uint64_t>> places;  ///< Each is a slot and its offset.
  std::uint64_t bytes = 0;        ///< The size of the pools and the places together.
  std::uint64_t most_placed = 0;  ///< The most blocks that are in places at once.
  std::optional<detail::Point> worst_place;
  WorstCase others;
};

/// Lays a level's memory out. The same search also finds the worst case of the `other` measures.
MemoryLayout lay_out_memory(Demand& demand, std::uint32_t sources, const Weights& other);

}  // namespace worldbake::baker
