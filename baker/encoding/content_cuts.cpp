#include "baker/encoding/content_cuts.hpp"

namespace worldbake::baker {
namespace {

/// For each item, the weight of the row that it would cut. That row reaches, on each side, to the
/// nearest cut after a hash that is no higher. Equal hashes thus do not cut a pattern to bits.
std::vector<std::uint64_t> weigh_rows(std::span<const CutItem> items) {
  struct Open {
    std::size_t index = 0;
    std::uint64_t start = 0;  ///< The weight before its row.
    std::uint64_t end = 0;    ///< The weight up to its cut.
  };
  std::vector<std::uint64_t> weights(items.size());
  std::vector<Open> open;
  std::uint64_t total = 0;
  for (std::size_t index = 0; index < items.size(); ++index) {
    total += items[index].weight;
    std::uint64_t after_equal = 0;
    for (; !open.empty() && items[open.back().index].hash >= items[index].hash; open.pop_back()) {
      weights[open.back().index] = total - open.back().start;
      after_equal = items[open.back().index].hash == items[index].hash ? open.back().end : 0;
    }
    const std::uint64_t after_lower = open.empty() ? 0 : open.back().end;
    open.push_back({index, after_equal != 0 ? after_equal : after_lower, total});
  }
  for (const Open& each : open) {
    weights[each.index] = total - each.start;
  }
  return weights;
}

}  // namespace

std::vector<std::size_t> cut_by_content(std::span<const CutItem> items, std::uint64_t most_weight) {
  const std::vector<std::uint64_t> rows = weigh_rows(items);
  std::vector<std::size_t> ends;
  std::uint64_t weight = 0;
  for (std::size_t index = 0; index < items.size(); ++index) {
    weight += items[index].weight;
    // Only a row that repeats itself gets too heavy with no cut of its own.
    if (index + 1 == items.size() || rows[index] > most_weight ||
        weight + items[index + 1].weight > most_weight) {
      ends.push_back(index + 1);
      weight = 0;
    }
  }
  return ends;
}

}  // namespace worldbake::baker
