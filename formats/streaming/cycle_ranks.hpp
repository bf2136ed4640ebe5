#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "worldbake/detail/bytes.hpp"

namespace worldbake::detail {

/// One node of a graph that is being ranked. All but `rank` is working memory.
struct RankedNode {
  std::uint32_t rank = no_index;
  std::uint32_t arrival = no_index;
  /// The earliest arrival among the unranked nodes that this node leads to.
  std::uint32_t earliest = 0;
  std::uint32_t needs_followed = 0;
  std::uint32_t entered_from = no_index;
  std::uint32_t unranked_before = no_index;
};

/// Gives each of some new `nodes` a rank below their count. Those that need each other, directly or
/// not, share one. Otherwise each has a higher rank than those that `needs_of(index)` lists.
///
/// This is Tarjan's strongly connected components. Its two stacks run through the nodes, so any
/// depth is fine.
template <class NeedsOf>
void rank_cycles(std::span<RankedNode> nodes, NeedsOf needs_of) {
  std::uint32_t arrival_count = 0;
  std::uint32_t rank_count = 0;
  std::uint32_t last_unranked = no_index;
  const auto enter = [&](std::uint32_t arriving, std::uint32_t entered_from) {
    nodes[arriving] = {no_index, arrival_count, arrival_count, 0, entered_from, last_unranked};
    ++arrival_count;
    return last_unranked = arriving;
  };
  const auto leave = [&](const RankedNode& node) {
    if (node.earliest != node.arrival) {
      nodes[node.entered_from].earliest =
          std::min(nodes[node.entered_from].earliest, node.earliest);
      return node.entered_from;
    }
    for (; node.rank == no_index; last_unranked = nodes[last_unranked].unranked_before) {
      nodes[last_unranked].rank = rank_count;
    }
    ++rank_count;
    return node.entered_from;
  };
  for (std::uint32_t root = 0; root < nodes.size(); ++root) {
    std::uint32_t index = nodes[root].arrival == no_index ? enter(root, no_index) : no_index;
    while (index != no_index) {
      RankedNode& node = nodes[index];
      const std::span<const std::uint32_t> needs = needs_of(index);
      if (node.needs_followed == needs.size()) {
        index = leave(node);
      } else if (const std::uint32_t next = needs[node.needs_followed++];
                 nodes[next].arrival == no_index) {
        index = enter(next, index);
      } else if (nodes[next].rank == no_index) {
        node.earliest = std::min(node.earliest, nodes[next].arrival);
      }
    }
  }
}

}  // namespace worldbake::detail
