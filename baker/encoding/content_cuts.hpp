#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace worldbake::baker {

/// One of a row of things that is to be cut into runs.
struct CutItem {
  std::uint64_t hash = 0;  ///< Of the thing alone, and not of its place.
  std::uint64_t weight = 0;
};

/// Cuts a row into runs that weigh at most `most_weight`, and half of that on average, and gives
/// the end of each. An item that is heavier by itself is a run.
///
/// A row that is too heavy is cut after its lowest hash, and each side likewise. So a cut depends
/// only on the items near it, and an edit leaves the runs elsewhere as they were.
std::vector<std::size_t> cut_by_content(std::span<const CutItem> items, std::uint64_t most_weight);

}  // namespace worldbake::baker
