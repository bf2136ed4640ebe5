#include "baker/model/objects/family_size.hpp"

#include <algorithm>

#include "baker/base/diagnostics/wording.hpp"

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
  for (const Lineage* each : lineages_.children_of(lineage)) {
    const FamilySize child = measure_child(*each, depth + 1);
    size.objects += child.objects;
    size.generations = std::max(size.generations, child.generations + 1);
    if (!size.is_within_limits()) {
      break;
    }
  }
  return size;
}

FamilySize FamilyMeasurer::measure_child(const Lineage& child, std::size_t depth) {
  if (depth > limits::nesting) {
    return {1, limits::nesting + 1};
  }
  if (const auto found = known_.find(&child); found != known_.end()) {
    return found->second;
  }
  const FamilySize size = measure(child, depth);
  if (size.is_within_limits() && child.is_lasting) {
    known_.emplace(&child, size);
  }
  return size;
}

}  // namespace worldbake::baker
