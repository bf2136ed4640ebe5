#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "baker/objects/spec.hpp"

namespace worldbake::baker {

/// The specs that make one object, in the order in which they apply. Later ones win.
using Lineage = std::vector<const Spec*>;

/// Works out lineages. One thread at a time.
class LineageFinder {
 public:
  explicit LineageFinder(std::size_t prefab_count) : last_seen_(prefab_count) {}

  /// Each of `own` comes after its prefabs. Those go depth first and left to right, each after its
  /// own bases and only where it first occurs.
  Lineage find(std::span<const Spec* const> own);

 private:
  struct Visit {
    const Spec* spec;
    std::size_t next_prefab;
  };

  std::vector<Visit> path_;
  std::vector<std::uint64_t> last_seen_;  ///< By prefab: the search that last met it.
  std::uint64_t search_ = 0;
};

/// For each child of a lineage, the specs that describe it.
std::vector<std::vector<const Spec*>> merge_children(const Lineage& lineage);

bool is_broken(const Lineage& lineage);

/// The most derived type that a lineage names; null if there is none. False if they do not lie on
/// one line of inheritance, or a `type` widens that of its prefabs, which is reported.
bool find_type(const Lineage& lineage, const Type*& type, Diagnostics& diagnostics);

}  // namespace worldbake::baker
