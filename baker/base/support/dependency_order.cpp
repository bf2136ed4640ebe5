#include <cstdint>

#include "baker/base/support/graph_order.hpp"

namespace worldbake::baker {

std::vector<std::size_t> dependency_order(
    std::size_t count, const std::function<std::vector<std::size_t>(std::size_t)>& needs,
    const std::function<void(std::span<const std::size_t>)>& on_cycle) {
  constexpr std::size_t unseen = SIZE_MAX;
  constexpr std::size_t finished = SIZE_MAX - 1;
  std::vector<std::size_t> place_in_path(count, unseen);
  std::vector<std::size_t> path;
  std::vector<std::vector<std::size_t>> still_needed;
  std::vector<std::size_t> order;

  const auto visit = [&](std::size_t node) {
    if (place_in_path[node] == unseen) {
      place_in_path[node] = path.size();
      path.push_back(node);
      still_needed.push_back(needs(node));
    } else if (place_in_path[node] != finished) {
      on_cycle(std::span(path).subspan(place_in_path[node]));
    }
  };

  for (std::size_t root = 0; root < count; ++root) {
    for (visit(root); !path.empty();) {
      if (still_needed.back().empty()) {
        place_in_path[path.back()] = finished;
        order.push_back(path.back());
        path.pop_back();
        still_needed.pop_back();
      } else {
        const std::size_t next = still_needed.back().back();
        still_needed.back().pop_back();
        visit(next);
      }
    }
  }
  return order;
}

}  // namespace worldbake::baker
