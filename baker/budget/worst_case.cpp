#include "baker/budget/worst_case.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "baker/budget/zone_boxes.hpp"

namespace worldbake::baker {
namespace {

using detail::Box;
using detail::Point;

// The search is limited by steps and not by time, so that every machine finds the same bound.

/// For this many steps, the search accepts nothing but the exact answer.
constexpr std::uint64_t steps_to_be_exact = 2'000'000;

/// After that, it stops once the bound is within this share of the worst place that it has seen.
constexpr double close_enough = 0.0025;

/// It stops in any case after a fixed number of steps, and some more for each zone of the level.
constexpr std::uint64_t most_search_steps = 20'000'000;
constexpr std::uint64_t most_steps_per_zone = 1000;

/// A box that may hold a worse place than any that has been seen.
struct Candidate {
  Box box;
  std::vector<std::uint32_t> zones;  ///< The zones that touch the box.
  std::vector<Weight> ceilings;      ///< What they need, of the measures where that is a record.
  double gap = 0;                    ///< The bytes by which it might be worse.
  std::uint64_t number = 0;

  /// Among equal candidates the newest comes first, so that the search goes deep and soon finds
  /// real places.
  bool operator<(const Candidate& other) const {
    return std::tie(gap, number) < std::tie(other.gap, other.number);
  }
};

class Search {
 public:
  Search(Demand& demand, const Weights& weights)
      : demand_(demand),
        weights_(weights),
        boxes_(demand.zones(), demand.ground()),
        first_step_(demand.steps()),
        seen_(weights.costs.size()),
        result_{seen_, std::vector<std::optional<Point>>(seen_.size())} {}

  /// Finds the worst case for one source, without what is needed everywhere.
  WorstCase run() {
    std::vector<std::uint32_t> all(demand_.zones().size());
    std::iota(all.begin(), all.end(), 0U);
    if (!all.empty()) {
      consider(boxes_.whole(), all);
    }
    while (!candidates_.empty() && !has_done_enough()) {
      std::ranges::pop_heap(candidates_, std::less());
      Candidate candidate = std::move(candidates_.back());
      candidates_.pop_back();
      gap_of(candidate) < candidate.gap ? keep(std::move(candidate)) : examine(candidate);
    }
    std::ranges::for_each(candidates_, [&](const Candidate& candidate) { concede(candidate); });
    tidy_places();
    return std::move(result_);
  }

 private:
  bool has_done_enough() const {
    const std::uint64_t steps = demand_.steps() - first_step_ + zones_tested_;
    if (steps < steps_to_be_exact) {
      return false;
    }
    double bytes = 0;
    for (std::size_t measure = 0; measure < seen_.size(); ++measure) {
      bytes += weights_.costs[measure] * static_cast<double>(result_.bounds[measure]);
    }
    return candidates_.front().gap <= close_enough * bytes ||
           steps >= most_search_steps + most_steps_per_zone * demand_.zones().size();
  }

  void examine(const Candidate& candidate) {
    try_place(centre_of(candidate.box), candidate.zones);
    if (gap_of(candidate) == 0) {
      return;
    }
    zones_tested_ += 4 * candidate.zones.size();
    if (const auto halves = boxes_.split(candidate.box, candidate.zones)) {
      consider(halves->first, candidate.zones);
      consider(halves->second, candidate.zones);
    } else {
      concede(candidate);
    }
  }

  void consider(const Box& box, std::span<const std::uint32_t> candidates) {
    nearby_.clear();
    std::ranges::copy_if(candidates, std::back_inserter(nearby_),
                         [&](std::uint32_t zone) { return boxes_.touches(zone, box); });
    weights_.weigh(demand_.of_zones(nearby_), amounts_);
    Candidate candidate{box, {}, {}, 0, ++candidate_count_};
    for (std::size_t measure = 0; measure < amounts_.size(); ++measure) {
      if (amounts_[measure] > result_.bounds[measure]) {
        candidate.ceilings.push_back({measure, amounts_[measure]});
      }
    }
    if (!candidate.ceilings.empty()) {
      candidate.zones = nearby_;
      keep(std::move(candidate));
    }
  }

  void keep(Candidate candidate) {
    candidate.gap = gap_of(candidate);
    if (candidate.gap > 0) {
      candidates_.push_back(std::move(candidate));
      std::ranges::push_heap(candidates_, std::less());
    }
  }

  double gap_of(const Candidate& candidate) const {
    double gap = 0;
    for (const auto& [measure, amount] : candidate.ceilings) {
      const std::uint64_t excess = amount - std::min(amount, result_.bounds[measure]);
      gap += std::max(1.0, weights_.costs[measure]) * static_cast<double>(excess);
    }
    return gap;
  }

  /// Gives up on splitting a box, and assumes that some point in it needs all the zones that touch
  /// it.
  void concede(const Candidate& candidate) {
    for (const auto& [measure, amount] : candidate.ceilings) {
      result_.bounds[measure] = std::max(result_.bounds[measure], amount);
    }
  }

  void try_place(const Point& point, std::span<const std::uint32_t> candidates) {
    nearby_.clear();
    std::ranges::copy_if(candidates, std::back_inserter(nearby_), [&](std::uint32_t index) {
      const detail::Zone& zone = demand_.zones()[index];
      return zone.keeps_at(zone.distance_to(point, demand_.ground()));
    });
    weights_.weigh(demand_.of_zones(nearby_), amounts_);
    for (std::size_t measure = 0; measure < amounts_.size(); ++measure) {
      if (amounts_[measure] > seen_[measure]) {
        seen_[measure] = amounts_[measure];
        result_.places[measure] = point;
        result_.bounds[measure] = std::max(result_.bounds[measure], amounts_[measure]);
      }
    }
  }

  /// Rounds each worst place to numbers that are easy to read, as long as it still needs as much.
  void tidy_places() {
    for (std::size_t measure = 0; measure < seen_.size(); ++measure) {
      std::optional<Point>& place = result_.places[measure];
      for (double scale = 1; place && scale <= 1e6; scale *= 10) {
        Point rounded = *place;
        for (double& coordinate : rounded) {
          // Adding zero turns -0 into 0.
          coordinate = std::round(coordinate * scale) / scale + 0.0;
        }
        if (weights_.weigh(demand_.at(rounded))[measure] >= seen_[measure]) {
          place = rounded;
          break;
        }
      }
    }
  }

  Demand& demand_;
  const Weights& weights_;
  ZoneBoxes boxes_;
  std::uint64_t first_step_;
  std::uint64_t zones_tested_ = 0;
  std::uint64_t candidate_count_ = 0;
  Amounts seen_;
  WorstCase result_;
  std::vector<Candidate> candidates_;  ///< This is kept as a heap, with the worst candidate on top.
  std::vector<std::uint32_t> nearby_;
  Amounts amounts_;
};

}  // namespace

WorstCase find_worst_case(Demand& demand, const Weights& weights, std::uint32_t sources) {
  WorstCase worst = Search(demand, weights).run();
  const Amounts everywhere = weights.weigh(demand.everywhere());
  const Amounts all_zones = weights.weigh(demand.of_all_zones());
  for (std::size_t measure = 0; measure < worst.bounds.size(); ++measure) {
    worst.bounds[measure] =
        for_sources(sources, everywhere[measure], worst.bounds[measure], all_zones[measure]);
  }
  return worst;
}

}  // namespace worldbake::baker
