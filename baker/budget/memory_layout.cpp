#include "baker/budget/memory_layout.hpp"

#include <algorithm>
#include <functional>

#include "baker/budget/blocks.hpp"
#include "baker/budget/placement.hpp"
#include "formats/file/memory_plan.hpp"

namespace worldbake::baker {
namespace {

namespace plan = detail::plan;

/// Overlapping places are not worth their time, or their churn in patches, for a level that is
/// within this factor of its true peak without them.
constexpr double tight_enough = 1.05;

/// Other orders of placing are tried until a level is within this factor of its true peak.
constexpr double goal_for_places = 1.1;

/// Each mix keeps the pools that are at most this much larger than their use at the worst place.
constexpr double most_pool_wastes[] = {0, 1.15, 1.6};

std::uint64_t times(std::uint64_t bytes, double factor) {
  return static_cast<std::uint64_t>(static_cast<double>(bytes) * factor);
}

class LayoutChooser {
 public:
  LayoutChooser(Demand& demand, std::uint32_t sources)
      : demand_(demand),
        sources_(sources),
        blocks_(list_blocks(demand.directory())),
        sizes_(choose_block_sizes(demand, blocks_)) {}

  MemoryLayout choose(const Weights& other) {
    MemoryLayout layout;
    search(other, layout);
    Mix best = cheaper(with_private_places(false), with_private_places(true));
    if (sources_ == 1 && cost_of(best) > times(peak_, tight_enough) + cost_of_place_tables()) {
      best = with_shared_places(std::move(best), layout.worst_place);
    }
    layout.bytes = best.placement.size;
    layout.most_placed = best.placement.size != 0 ? most_blocks_ : 0;
    for (std::size_t pool = 0; pool < sizes_.size(); ++pool) {
      if (!best.is_placed[pool]) {
        layout.pools.push_back({sizes_[pool], counts_[pool]});
        layout.bytes += sizes_[pool] * counts_[pool];
      }
    }
    for (std::size_t block = 0; block < blocks_.size(); ++block) {
      if (best.placement.offsets[block] != detail::no_place) {
        layout.places.emplace_back(blocks_[block].slot, best.placement.offsets[block]);
      }
    }
    return layout;
  }

 private:
  struct Mix {
    std::vector<bool> is_placed;  ///< Whether each size class has places, and so no pool.
    Placement placement;
  };

  /// The measures are one for each size class, then the bytes and the blocks, and then the others.
  void search(const Weights& other, MemoryLayout& layout) {
    Weights weights = count_blocks(demand_.directory(), blocks_, sizes_);
    const std::size_t bytes = weights.add_measure(1);
    const std::size_t count = weights.add_measure(plan::room_block_bytes);
    for (const StreamedBlock& block : blocks_) {
      block.weights_in(weights).push_back({bytes, block.size});
      block.weights_in(weights).push_back({count, 1});
    }
    const auto first_other = static_cast<std::ptrdiff_t>(weights.append(other));
    const WorstCase worst = find_worst_case(demand_, weights, sources_);
    counts_ = worst.bounds;
    peak_ = worst.bounds[bytes];
    most_blocks_ = worst.bounds[count];
    layout.worst_place = worst.places[bytes];
    layout.others = {{worst.bounds.begin() + first_other, worst.bounds.end()},
                     {worst.places.begin() + first_other, worst.places.end()}};
  }

  std::uint64_t cost_of_pool(std::size_t pool) const {
    return sizeof(detail::PoolRecord) + plan::pool_bytes + sizes_[pool] * counts_[pool];
  }

  /// All that a mix adds to the level's memory, with its tables.
  std::uint64_t cost_of(const Mix& mix) const {
    std::uint64_t cost = mix.placement.size;
    for (std::size_t pool = 0; pool < sizes_.size(); ++pool) {
      cost += mix.is_placed[pool] ? 0 : cost_of_pool(pool);
    }
    return cost + (mix.placement.size != 0 ? cost_of_place_tables() : 0);
  }

  std::uint64_t cost_of_place_tables() const {
    const detail::Directory& directory = demand_.directory();
    const std::size_t slots = directory.pages.size() + directory.resources.size();
    return most_blocks_ * plan::room_block_bytes +
           (directory.places.empty() ? plan::block(slots * sizeof(std::uint64_t)) : 0);
  }

  Mix cheaper(Mix one, Mix other) const {
    return std::move(cost_of(other) < cost_of(one) ? other : one);
  }

  /// If `may_place`, each class whose pool would be larger than all its blocks together gets a
  /// place of its own for each block. That keeps any level within its whole size.
  Mix with_private_places(bool may_place) const {
    std::vector<std::uint64_t> totals(sizes_.size());
    for (const StreamedBlock& block : blocks_) {
      totals[size_class_of(block, sizes_)] += block.size;
    }
    Mix mix;
    for (std::size_t pool = 0; pool < sizes_.size(); ++pool) {
      mix.is_placed.push_back(may_place && totals[pool] < cost_of_pool(pool));
    }
    for (const StreamedBlock& block : blocks_) {
      const bool is_placed = mix.is_placed[size_class_of(block, sizes_)];
      mix.placement.offsets.push_back(is_placed ? mix.placement.size : detail::no_place);
      mix.placement.size += is_placed ? block.size : 0;
    }
    return mix;
  }

  /// The bytes of each class that are loaded at a place.
  Amounts use_at(const std::optional<detail::Point>& place) {
    Weights weights(demand_.directory());
    weights.costs.resize(sizes_.size());
    for (const StreamedBlock& block : blocks_) {
      block.weights_in(weights).push_back({size_class_of(block, sizes_), block.size});
    }
    Amounts use = weights.weigh(demand_.everywhere());
    const Amounts nearby = weights.weigh(place ? demand_.at(*place) : LoadSet());
    std::ranges::transform(use, nearby, use.begin(), std::plus());
    return use;
  }

  std::vector<std::uint32_t> largest_first(const std::vector<bool>& is_placed) const {
    std::vector<std::uint32_t> order;
    for (std::uint32_t block = 0; block < blocks_.size(); ++block) {
      if (is_placed[size_class_of(blocks_[block], sizes_)]) {
        order.push_back(block);
      }
    }
    std::ranges::stable_sort(order, std::greater(),
                             [&](std::uint32_t block) { return blocks_[block].size; });
    return order;
  }

  /// Returns `best`, unless some mix with overlapping places is cheaper.
  Mix with_shared_places(Mix best, const std::optional<detail::Point>& worst_place) {
    const Amounts use = use_at(worst_place);
    const std::uint64_t goal = times(peak_, goal_for_places);
    Placer placer(demand_, blocks_);
    std::optional<Mix> shared;
    std::vector<bool> tried;
    for (const double waste : most_pool_wastes) {
      std::vector<bool> is_placed;
      for (std::size_t pool = 0; pool < sizes_.size(); ++pool) {
        is_placed.push_back(cost_of_pool(pool) > times(use[pool], waste));
      }
      if (std::exchange(tried, is_placed) == is_placed || (shared && cost_of(*shared) <= goal)) {
        continue;
      }
      if (std::optional<Placement> placement = placer.place(largest_first(is_placed))) {
        Mix mix{is_placed, std::move(*placement)};
        if (shared) {
          shared = cheaper(std::move(*shared), std::move(mix));
        } else {
          shared = std::move(mix);
        }
      }
    }
    if (!shared) {
      return best;
    }
    const std::uint64_t beside = cost_of(*shared) - shared->placement.size;
    shared->placement = placer.improve(largest_first(shared->is_placed),
                                       std::move(shared->placement), goal - std::min(goal, beside));
    return cheaper(std::move(best), std::move(*shared));
  }

  Demand& demand_;
  std::uint32_t sources_;
  std::vector<StreamedBlock> blocks_;
  std::vector<std::uint64_t> sizes_;
  Amounts counts_;  ///< This starts with the most blocks of each class that are needed at once.
  std::uint64_t peak_ = 0;
  std::uint64_t most_blocks_ = 0;
};

}  // namespace

MemoryLayout lay_out_memory(Demand& demand, std::uint32_t sources, const Weights& other) {
  return LayoutChooser(demand, sources).choose(other);
}

}  // namespace worldbake::baker
