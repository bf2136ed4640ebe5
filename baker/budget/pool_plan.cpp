#include "baker/budget/pool_plan.hpp"

#include "baker/budget/worst_case.hpp"
#include "formats/file/memory_plan.hpp"

namespace worldbake::baker {

PoolPlan plan_pools(Demand& demand, std::uint32_t sources, const Weights& other) {
  const detail::Directory& directory = demand.directory();
  const std::vector<std::uint64_t> sizes = choose_block_sizes(demand, sources);
  Weights weights = blocks_of(directory, sizes);

  const std::size_t bytes = weights.add_measure(1);
  for (std::vector<std::vector<Weight>>* table : {&weights.chunks, &weights.resources}) {
    for (std::vector<Weight>& own : *table) {
      std::uint64_t total = 0;
      for (const Weight& block : own) {
        total += sizes[block.measure];
      }
      own.push_back({bytes, total});
    }
  }
  const std::size_t ids = weights.add_measure(1.5 * detail::plan::id_slot_bytes);
  for (std::size_t chunk = 0; chunk < directory.chunks.size(); ++chunk) {
    weights.chunks[chunk].push_back({ids, directory.chunks[chunk].named_count});
    for (const Weight& weight : other.chunks[chunk]) {
      weights.chunks[chunk].push_back({ids + 1 + weight.measure, weight.amount});
    }
  }
  weights.costs.insert(weights.costs.end(), other.costs.begin(), other.costs.end());

  const WorstCase worst = find_worst_case(demand, weights, sources);
  const std::span other_bounds = std::span(worst.bounds).subspan(ids + 1);
  PoolPlan plan{
      {}, worst.bounds[ids], worst.places[bytes], {other_bounds.begin(), other_bounds.end()}};
  for (std::size_t pool = 0; pool < sizes.size(); ++pool) {
    plan.pools.push_back({sizes[pool], worst.bounds[pool]});
  }
  return plan;
}

}  // namespace worldbake::baker
