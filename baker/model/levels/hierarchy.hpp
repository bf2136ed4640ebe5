#pragma once

#include <span>
#include <vector>

#include <tsl/robin_map.h>

#include "baker/model/levels/split_parents.hpp"
#include "baker/model/objects/object_index.hpp"

namespace worldbake::baker {

/// Points each object that has a `parent` key at its parent in `level`. If there is no such parent,
/// or parents form a cycle, that is reported and the object stays a root.
void find_parents(std::span<PackedObject* const> objects, std::string_view level,
                  const ObjectIndex& index, Diagnostics& diagnostics);

/// An object whose parent is split, or is a placeholder, starts a family as a root does.
inline bool counts_as_root(const PackedObject& object) {
  return object.family_parent() == nullptr || object.parent->is_placeholder();
}

/// The children of each object.
class Families {
 public:
  /// `objects` must have all those that have a parent, in the order in which they are written.
  explicit Families(std::span<PackedObject* const> objects);

  /// Lists a root in the chunk that it points at, and puts its descendants there after it. A root
  /// with no children is not read, since it is seldom in the processor's cache.
  void add_to(Chunk& chunk, PackedObject& root, Diagnostics& diagnostics) const;

 private:
  tsl::robin_pg_map<const PackedObject*, std::vector<PackedObject*>> children_;
};

DroppedIds list_dropped_ids(std::span<PackedObject* const> objects);

}  // namespace worldbake::baker
