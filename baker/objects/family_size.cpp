#include "baker/objects/family_size.hpp"

#include <algorithm>

#include "baker/diagnostics/wording.hpp"

namespace worldbake::baker {

void check_limits(const FamilySize& size, Location root, Diagnostics& diagnostics) {
  if (size.generations > limits::nesting) {
    diagnostics.error(root, "its children nest past the limit of " + counted(limits::nesting, ""));
  } else if (size.objects > limits::family_objects) {
    diagnostics.error(root, "with all its descendants, this is past the limit of " +
                                counted(limits::family_objects, "object"));
  }
}

FamilySize FamilyMeasurer::measure(const Lineage& lineage, std::size_t depth) {
  FamilySize size;
  for (const std::vector<const Spec*>& own : merge_children(lineage)) {
    const FamilySize child = measure_child(own, depth + 1);
    size.objects += child.objects;
    size.generations = std::max(size.generations, child.generations + 1);
    if (!size.is_within_limits()) {
      break;
    }
  }
  return size;
}

FamilySize FamilyMeasurer::measure_child(const std::vector<const Spec*>& own, std::size_t depth) {
  if (depth > limits::nesting) {
    return {1, limits::nesting + 1};
  }
  if (const auto found = known_.find(own); found != known_.end()) {
    return found->second;
  }
  const FamilySize size = measure(lineages_.find(own), depth);
  if (size.is_within_limits() && std::ranges::all_of(own, &Spec::is_shared)) {
    known_.emplace(own, size);
  }
  return size;
}

}  // namespace worldbake::baker
