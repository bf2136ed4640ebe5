#include <map>

#include "baker/budget/pool_plan.hpp"
#include "baker/model/levels/level.hpp"
#include "baker/proof/proof.hpp"
#include "formats/saves/scene_plan.hpp"

namespace worldbake::baker {
namespace {

/// The search for the worst case shares out its time as if an instance of a game's class cost this
/// much.
constexpr double instance_bytes = 16;

/// Counts a level's objects, with the help of a search for its worst case.
class ObjectCounter {
 public:
  /// `chunks` are in the order of the directory.
  ObjectCounter(const detail::Directory& directory, std::span<const Chunk* const> chunks);

  /// What the streamed chunks add to each count.
  const Weights& weights() const { return weights_; }

  /// Gives the counts, given the bound that the search found for each of the measures.
  ObjectCounts finish(const Amounts& bounds) const;

 private:
  Weights weights_;
  ObjectCounts fixed_;
  std::vector<std::size_t> measured_;  ///< The type that each measure after the first counts.
};

ObjectCounter::ObjectCounter(const detail::Directory& directory,
                             std::span<const Chunk* const> chunks)
    : weights_(directory) {
  const std::size_t total =
      weights_.add_measure(detail::plan::slot_bytes + detail::plan::grid_node_bytes);
  std::map<std::size_t, std::size_t> measures;
  for (std::size_t index = 0; index < chunks.size(); ++index) {
    const Chunk& chunk = *chunks[index];
    if (chunk.loads_with_level) {
      fixed_.total += chunk.summary.object_count();
    } else {
      weights_.chunks[index].push_back({total, chunk.summary.object_count()});
    }
    // The groups are in order of name, so the search does not depend on the order of declaration.
    for (const TypeGroup& group : chunk.summary.groups) {
      const std::size_t type = group.type;
      const std::uint64_t count = group.scenery_count + group.ids.size();
      if (chunk.loads_with_level) {
        fixed_.by_type[type] += count;
        continue;
      }
      if (!measures.contains(type)) {
        measures.emplace(measured_.emplace_back(type), weights_.add_measure(instance_bytes));
      }
      weights_.chunks[index].push_back({measures.at(type), count});
    }
  }
}

ObjectCounts ObjectCounter::finish(const Amounts& bounds) const {
  ObjectCounts counts = fixed_;
  counts.total += bounds[0];
  for (std::size_t index = 0; index < measured_.size(); ++index) {
    counts.by_type[measured_[index]] += bounds[index + 1];
  }
  return counts;
}

}  // namespace

void prove_level(LevelTables& tables, const Settings& settings, Diagnostics& diagnostics) {
  const detail::Directory directory = tables.directory();
  Demand demand(directory, detail::ground_axes(static_cast<std::size_t>(settings.up)));
  const ObjectCounter counter(directory, tables.chunk_sources);
  PoolPlan plan = plan_pools(demand, settings.sources, counter.weights());
  tables.object_counts = counter.finish(plan.other_bounds);
  warn_of_dragging_refs(tables, demand, diagnostics);
  warn_of_tiny_chunks(tables, diagnostics);
  tables.pools = std::move(plan.pools);
  tables.worst_place = plan.worst_place;
  tables.record.named_count = static_cast<std::uint32_t>(plan.named_count);
}

}  // namespace worldbake::baker
