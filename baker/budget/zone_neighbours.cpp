#include "baker/budget/zone_neighbours.hpp"

#include <algorithm>

#include "baker/budget/zone_boxes.hpp"

namespace worldbake::baker {
namespace {

using detail::Box;
using detail::Zone;

/// A binary tree of zones, in one array. The middle node of any run is the root of that run.
class ZoneTree {
 public:
  explicit ZoneTree(std::span<const Zone> zones) : zones_(zones), slack_(slack_for(zones)) {
    for (std::uint32_t zone = 0; zone < zones.size(); ++zone) {
      nodes_.push_back({zone, reach_of(zones[zone])});
    }
    if (!nodes_.empty()) {
      sort_into_tree(nodes_);
    }
  }

  std::vector<std::uint32_t> neighbours_of(const Zone& zone) {
    found_.clear();
    search(nodes_, zone, reach_of(zone));
    return found_;
  }

 private:
  struct TreeNode {
    std::uint32_t zone = 0;
    Box reach;  ///< This holds the reach of the node's zone, and of all zones beneath it.
  };

  Box reach_of(const Zone& zone) const { return grown(zone.core, zone.keep_distance + slack_); }

  Box sort_into_tree(std::span<TreeNode> nodes) {
    const auto centre = [&](const TreeNode& node) { return centre_of(zones_[node.zone].core); };
    Box centres{centre(nodes.front()), centre(nodes.front())};
    for (const TreeNode& node : nodes) {
      centres = joined(centres, {centre(node), centre(node)});
    }
    const std::size_t axis = longest_axis(centres);
    const std::size_t middle = nodes.size() / 2;
    std::ranges::nth_element(
        nodes, nodes.begin() + std::ssize(nodes) / 2, {},
        [&](const TreeNode& node) { return std::pair(centre(node)[axis], node.zone); });
    for (const std::span<TreeNode> half : {nodes.first(middle), nodes.subspan(middle + 1)}) {
      if (!half.empty()) {
        nodes[middle].reach = joined(nodes[middle].reach, sort_into_tree(half));
      }
    }
    return nodes[middle].reach;
  }

  static bool overlap(const Box& one, const Box& other) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      if (one.min[axis] > other.max[axis] || other.min[axis] > one.max[axis]) {
        return false;
      }
    }
    return true;
  }

  // A polygon is taken for the box around it, which can only add neighbours.
  void search(std::span<const TreeNode> nodes, const Zone& zone, const Box& reach) {
    const std::size_t middle = nodes.size() / 2;
    if (nodes.empty() || !overlap(nodes[middle].reach, reach)) {
      return;
    }
    const Zone& other = zones_[nodes[middle].zone];
    if (distance_between(zone.core, other.core) <=
        zone.keep_distance + other.keep_distance + 2 * slack_) {
      found_.push_back(nodes[middle].zone);
    }
    search(nodes.first(middle), zone, reach);
    search(nodes.subspan(middle + 1), zone, reach);
  }

  std::span<const Zone> zones_;
  double slack_;
  std::vector<TreeNode> nodes_;
  std::vector<std::uint32_t> found_;
};

}  // namespace

std::optional<Lists> find_neighbours(std::span<const Zone> zones, std::uint64_t most_pairs) {
  ZoneTree tree(zones);
  Lists neighbours;
  std::uint64_t pairs = 0;
  for (const Zone& zone : zones) {
    pairs += neighbours.emplace_back(tree.neighbours_of(zone)).size();
    if (pairs > most_pairs) {
      return std::nullopt;
    }
  }
  return neighbours;
}

}  // namespace worldbake::baker
