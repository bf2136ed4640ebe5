#include "formats/streaming/cycle_ranks.hpp"

#include "baker/base/support/graph_order.hpp"

namespace worldbake::baker {

std::vector<std::uint32_t> cycle_ranks(
    std::uint32_t count,
    const std::function<std::span<const std::uint32_t>(std::uint32_t)>& needs) {
  std::vector<detail::RankedNode> nodes(count);
  detail::rank_cycles(nodes, needs);
  std::vector<std::uint32_t> ranks(count);
  std::ranges::transform(nodes, ranks.begin(), &detail::RankedNode::rank);
  return ranks;
}

}  // namespace worldbake::baker
