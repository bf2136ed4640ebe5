#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "baker/budget/demand.hpp"

namespace worldbake::baker {

/// An amount for each of several measures, such as the blocks of each pool.
using Amounts = std::vector<std::uint64_t>;

struct Weight {
  std::size_t measure = 0;
  std::uint64_t amount = 0;
};

/// What each chunk and resource of a level adds to some measures.
struct Weights {
  explicit Weights(const detail::Directory& directory)
      : chunks(directory.chunks.size()), resources(directory.resources.size()) {}

  /// Adds a measure, and returns its number. `unit_bytes` is roughly what one unit of the measure
  /// costs, which tells the search for the worst case where to spend its time.
  std::size_t add_measure(double unit_bytes) {
    costs.push_back(unit_bytes);
    return costs.size() - 1;
  }

  /// Adds all the measures of `other`, and returns the number of the first.
  std::size_t append(const Weights& other) {
    const std::size_t first = costs.size();
    const auto add = [&](auto& table, const auto& more) {
      for (std::size_t index = 0; index < table.size(); ++index) {
        for (const Weight& weight : more[index]) {
          table[index].push_back({first + weight.measure, weight.amount});
        }
      }
    };
    add(chunks, other.chunks);
    add(resources, other.resources);
    costs.insert(costs.end(), other.costs.begin(), other.costs.end());
    return first;
  }

  void weigh(const LoadSet& set, Amounts& amounts) const {
    amounts.assign(costs.size(), 0);
    const auto add = [&](const std::vector<Weight>& weights) {
      for (const Weight& weight : weights) {
        amounts[weight.measure] += weight.amount;
      }
    };
    std::ranges::for_each(set.chunks, [&](std::uint32_t chunk) { add(chunks[chunk]); });
    std::ranges::for_each(set.resources, [&](std::uint32_t resource) { add(resources[resource]); });
  }

  Amounts weigh(const LoadSet& set) const {
    Amounts amounts;
    weigh(set, amounts);
    return amounts;
  }

  std::vector<double> costs;
  std::vector<std::vector<Weight>> chunks;
  std::vector<std::vector<Weight>> resources;
};

/// The most of a measure that several sources can need. It follows from what is needed
/// `everywhere`, the most that `one_source` adds to that, and what `all_zones` together add.
constexpr std::uint64_t for_sources(std::uint64_t sources, std::uint64_t everywhere,
                                    std::uint64_t one_source, std::uint64_t all_zones) {
  return everywhere + std::min(sources * one_source, all_zones);
}

}  // namespace worldbake::baker
