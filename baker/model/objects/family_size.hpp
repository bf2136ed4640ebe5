#pragma once

#include <cstddef>
#include <map>

#include "baker/base/support/limits.hpp"
#include "baker/model/prefabs/lineage.hpp"

namespace worldbake::baker {

/// The size of an object with all its descendants. Counting stops once either figure is past its
/// limit.
struct FamilySize {
  std::size_t objects = 1;
  std::size_t generations = 0;  ///< How many generations are below the object.

  bool is_within_limits() const {
    return objects <= limits::family_objects && generations <= limits::nesting;
  }
};

/// Reports at `root` whichever limit a family is past.
void check_limits(const FamilySize& size, Location root, Diagnostics& diagnostics);

/// Measures families without building them. Only one thread at a time may use a measurer.
class FamilyMeasurer {
 public:
  explicit FamilyMeasurer(LineageFinder& lineages) : lineages_(lineages) {}

  FamilySize measure(const Lineage& lineage) { return measure(lineage, 0); }

 private:
  FamilySize measure(const Lineage& lineage, std::size_t depth);
  FamilySize measure_child(const Lineage& child, std::size_t depth);

  LineageFinder& lineages_;

  /// The sizes of the children that only prefabs describe, so that each is measured only once.
  std::map<const Lineage*, FamilySize> known_;
};

}  // namespace worldbake::baker
