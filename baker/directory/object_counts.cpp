#include "baker/directory/object_counts.hpp"

#include "baker/model/levels/level.hpp"
#include "formats/saves/scene_plan.hpp"

namespace worldbake::baker {
namespace {

/// What an instance of a game's class is taken to cost, when the search shares out its time.
constexpr double instance_bytes = 16;

}  // namespace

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
    // They are in order of name, so the search does not depend on the order of declaration.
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

}  // namespace worldbake::baker
