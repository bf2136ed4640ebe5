#pragma once

#include <map>
#include <string_view>
#include <utility>

#include "baker/base/geometry/world_transform.hpp"
#include "baker/model/objects/packed_object.hpp"

namespace worldbake::baker {

/// Children of scenery by their parent and the id that is written for them.
using DroppedIds = std::map<std::pair<const PackedObject*, std::string_view>, const PackedObject*>;

/// The children of a *split* object are the roots of families of their own, in any chunks. They
/// still point at it as their parent, for ids and refs. This keeps what else they need of it, since
/// a chunk is opened without the others.
struct SplitParents {
  /// Where each split object and each of its ancestors stands in its level.
  std::map<const PackedObject*, WorldTransform> transforms;

  /// This is filled for a whole level, if the level has a split object that has children.
  DroppedIds dropped_ids;

  /// Some split family is joined by a `parent` key, or one that a profile leaves out is joined to
  /// another file. It may then span files in a way that a partial rebake cannot follow.
  bool span_files = false;
};

}  // namespace worldbake::baker
