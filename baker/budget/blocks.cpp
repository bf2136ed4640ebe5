#include "baker/budget/blocks.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <map>
#include <numeric>

#include "baker/budget/zone_boxes.hpp"
#include "formats/file/memory_plan.hpp"

namespace worldbake::baker {
namespace {

using detail::Directory;

constexpr std::size_t sampled_zones = 200;
constexpr std::uint64_t most_sampling_steps = 5'000'000;

/// The largest size that occurs in each eighth of an octave.
std::vector<std::uint64_t> candidate_sizes(std::span<const StreamedBlock> blocks) {
  std::map<std::uint64_t, std::uint64_t> largest;
  for (const StreamedBlock& block : blocks) {
    std::uint64_t& entry = largest[detail::align_up(block.size, std::bit_floor(block.size) / 8)];
    entry = std::max(entry, block.size);
  }
  std::vector<std::uint64_t> sizes;
  sizes.reserve(largest.size());
  for (const auto& [step, size] : largest) {
    sizes.push_back(size);
  }
  return sizes;
}

/// Picks the heaviest zones, and then others from all over the level.
std::vector<std::size_t> zones_to_sample(const Demand& demand, const Weights& blocks) {
  const std::span<const detail::Zone> zones = demand.zones();
  std::vector<std::pair<double, std::size_t>> by_bytes;
  for (const detail::Zone& zone : zones) {
    double& bytes = by_bytes.emplace_back(0, by_bytes.size()).first;
    for (const std::uint32_t chunk : zone.chunks) {
      for (const Weight& page : blocks.chunks[chunk]) {
        bytes += blocks.costs[page.measure];
      }
      for (const std::uint32_t name : demand.directory().resources_of(chunk)) {
        const std::uint32_t resource = demand.directory().owner_of(name);
        bytes += blocks.resources[resource].empty()
                     ? 0
                     : blocks.costs[blocks.resources[resource].front().measure];
      }
    }
  }
  std::ranges::sort(by_bytes, std::greater());
  std::vector<std::size_t> chosen;
  for (std::size_t place = 0; place < by_bytes.size(); ++place) {
    if (place < sampled_zones || place % (zones.size() / sampled_zones) == 0) {
      chosen.push_back(by_bytes[place].second);
    }
  }
  return chosen;
}

/// What one pool would cost if it served a run of the candidate sizes.
class PoolCosts {
 public:
  PoolCosts(Demand& demand, std::span<const StreamedBlock> all,
            std::span<const std::uint64_t> sizes)
      : sizes_(sizes) {
    const Weights blocks = count_blocks(demand.directory(), all, sizes);
    const auto sums_of = [&](const LoadSet& set) {
      Amounts sums = blocks.weigh(set);
      sums.insert(sums.begin(), 0);
      std::partial_sum(sums.begin(), sums.end(), sums.begin());
      return sums;
    };
    everywhere_ = sums_of(demand.everywhere());
    all_zones_ = sums_of(demand.of_all_zones());
    const std::uint64_t last_step = demand.steps() + most_sampling_steps;
    for (const std::size_t zone : zones_to_sample(demand, blocks)) {
      const detail::Box& core = demand.zones()[zone].core;
      for (const detail::Point& point : {centre_of(core), centre_of({core.min, core.min})}) {
        if (demand.steps() < last_step) {
          samples_.push_back(sums_of(demand.at(point)));
        }
      }
    }
  }

  std::uint64_t of(std::size_t first, std::size_t end) const {
    const auto count = [&](const Amounts& sums) { return sums[end] - sums[first]; };
    std::uint64_t most = 1;
    for (const Amounts& sample : samples_) {
      most = std::max(most, count(sample));
    }
    return detail::plan::pool_bytes +
           sizes_[end - 1] * for_sources(1, count(everywhere_), most, count(all_zones_));
  }

 private:
  std::span<const std::uint64_t> sizes_;
  /// For each candidate size, this and the members below count the blocks that are smaller. Their
  /// last count is of all blocks.
  Amounts everywhere_;
  Amounts all_zones_;
  std::vector<Amounts> samples_;
};

}  // namespace

std::vector<StreamedBlock> list_blocks(const Directory& directory) {
  std::vector<StreamedBlock> blocks;
  const auto add = [&](const detail::BlobRecord& blob, std::size_t slot, std::uint32_t owner) {
    blocks.push_back({detail::plan::streamed_block(blob.memory_size), slot, owner,
                      slot < directory.pages.size()});
  };
  for (std::uint32_t index = 0; index < directory.chunks.size(); ++index) {
    const detail::ChunkRecord& chunk = directory.chunks[index];
    for (std::size_t page = chunk.pages.first; streams(chunk) && page < chunk.pages.end(); ++page) {
      add(directory.pages[page], page, index);
    }
  }
  for (std::uint32_t index = 0; index < directory.resources.size(); ++index) {
    const detail::ResourceRecord& resource = directory.resources[index];
    if (streams(resource) && resource.home == detail::ResourceHome::buffer) {
      add(resource.blob, directory.pages.size() + index, index);
    }
  }
  return blocks;
}

Weights count_blocks(const Directory& directory, std::span<const StreamedBlock> blocks,
                     std::span<const std::uint64_t> block_sizes) {
  Weights weights(directory);
  for (const std::uint64_t size : block_sizes) {
    weights.add_measure(static_cast<double>(size));
  }
  for (const StreamedBlock& block : blocks) {
    block.weights_in(weights).push_back({size_class_of(block, block_sizes), 1});
  }
  return weights;
}

std::vector<std::uint64_t> choose_block_sizes(Demand& demand,
                                              std::span<const StreamedBlock> blocks) {
  const std::vector<std::uint64_t> sizes = candidate_sizes(blocks);
  const PoolCosts costs(demand, blocks, sizes);

  // The cheapest way to serve the first `end` sizes with at most a given number of pools.
  struct Choice {
    std::uint64_t bytes = std::numeric_limits<std::uint64_t>::max() / 2;
    std::size_t last_pool_from = 0;
  };
  std::vector<std::array<Choice, detail::max_pools + 1>> best(sizes.size() + 1);
  best[0].fill({0, 0});
  for (std::size_t end = 1; end <= sizes.size(); ++end) {
    for (std::size_t first = 0; first < end; ++first) {
      const std::uint64_t cost = costs.of(first, end);
      for (std::size_t pools = 1; pools <= detail::max_pools; ++pools) {
        if (const std::uint64_t bytes = best[first][pools - 1].bytes + cost;
            bytes < best[end][pools].bytes) {
          best[end][pools] = {bytes, first};
        }
      }
    }
  }

  std::vector<std::uint64_t> chosen;
  for (std::size_t end = sizes.size(), pools = detail::max_pools; end != 0;
       end = best[end][pools--].last_pool_from) {
    chosen.insert(chosen.begin(), sizes[end - 1]);
  }
  return chosen;
}

}  // namespace worldbake::baker
