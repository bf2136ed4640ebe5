#include "baker/saves/object_counts.hpp"

#include "baker/levels/level.hpp"
#include "formats/saves/scene_plan.hpp"

namespace worldbake::baker {
namespace {

/// What an instance of a game's class is taken to cost, when the search shares out its time.
constexpr double instance_bytes = 16;

using CountsByType = std::vector<std::pair<const Type*, std::uint64_t>>;

/// In order of name, so that the search does not depend on the order of declaration.
CountsByType count_by_type(const Chunk& chunk) {
  tsl::robin_pg_map<const Type*, std::uint64_t> counts;
  for (const Object* object : chunk.objects) {
    ++counts[object->type];
  }
  CountsByType sorted(counts.begin(), counts.end());
  std::ranges::sort(sorted, {},
                    [](const auto& each) -> std::string_view { return each.first->name; });
  return sorted;
}

}  // namespace

ObjectCounter::ObjectCounter(const detail::Directory& directory,
                             std::span<const Chunk* const> chunks)
    : weights_(directory) {
  const std::size_t total =
      weights_.add_measure(detail::plan::slot_bytes + detail::plan::grid_node_bytes);
  std::map<const Type*, std::size_t> measures;
  for (std::size_t index = 0; index < chunks.size(); ++index) {
    const Chunk& chunk = *chunks[index];
    if (chunk.loads_with_level) {
      fixed_.total += chunk.objects.size();
    } else {
      weights_.chunks[index].push_back({total, chunk.objects.size()});
    }
    for (const auto& [type, count] : count_by_type(chunk)) {
      if (chunk.loads_with_level) {
        fixed_.by_type[type->number] += count;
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
    counts.by_type[measured_[index]->number] += bounds[index + 1];
  }
  return counts;
}

}  // namespace worldbake::baker
