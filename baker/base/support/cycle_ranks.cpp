// Tarjan's strongly connected components, with a stack of our own in place of recursion.
#include <algorithm>

#include "baker/base/support/graph_order.hpp"
#include "worldbake/detail/bytes.hpp"

namespace worldbake::baker {
namespace {

using detail::no_index;
using Needs = std::function<std::span<const std::uint32_t>(std::uint32_t)>;

class Ranker {
 public:
  Ranker(std::uint32_t count, const Needs& needs)
      : needs_(needs), ranks_(count, no_index), arrivals_(count, no_index) {}

  std::vector<std::uint32_t> run() {
    for (std::uint32_t root = 0; root < ranks_.size(); ++root) {
      if (arrivals_[root] == no_index) {
        enter(root);
      }
      while (!path_.empty()) {
        path_.back().rest.empty() ? leave() : follow();
      }
    }
    return std::move(ranks_);
  }

 private:
  struct Visit {
    std::uint32_t node;
    /// The earliest arrival among the unranked nodes that this node leads to.
    std::uint32_t earliest;
    std::span<const std::uint32_t> rest;
  };

  void enter(std::uint32_t node) {
    arrivals_[node] = arrival_count_++;
    unranked_.push_back(node);
    path_.push_back({node, arrivals_[node], needs_(node)});
  }

  void follow() {
    Visit& visit = path_.back();
    const std::uint32_t next = visit.rest.front();
    visit.rest = visit.rest.subspan(1);
    if (arrivals_[next] == no_index) {
      enter(next);
    } else if (ranks_[next] == no_index) {
      visit.earliest = std::min(visit.earliest, arrivals_[next]);
    }
  }

  void leave() {
    const Visit visit = path_.back();
    path_.pop_back();
    if (visit.earliest != arrivals_[visit.node]) {
      path_.back().earliest = std::min(path_.back().earliest, visit.earliest);
      return;
    }
    while (ranks_[visit.node] == no_index) {
      ranks_[unranked_.back()] = rank_count_;
      unranked_.pop_back();
    }
    ++rank_count_;
  }

  const Needs& needs_;
  std::vector<std::uint32_t> ranks_;
  std::vector<std::uint32_t> arrivals_;
  std::vector<std::uint32_t> unranked_;
  std::vector<Visit> path_;
  std::uint32_t arrival_count_ = 0;
  std::uint32_t rank_count_ = 0;
};

}  // namespace

std::vector<std::uint32_t> cycle_ranks(std::uint32_t count, const Needs& needs) {
  return Ranker(count, needs).run();
}

}  // namespace worldbake::baker
