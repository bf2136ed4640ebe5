#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "worldbake/level.hpp"

namespace worldbake {

/// A cell of a layer. Its chunk is named `layer_i_j`.
struct LayerCell {
  std::string_view layer;
  std::array<std::int64_t, 2> index{};
};

/// A view of a `wb.StandIn` or a `wb.StandInInstances` object, which is a cheap likeness of what
/// other chunks hold. It lives as long as the object's chunk is loaded.
///
/// Each of its *parts* stands for one chunk. A `wb.StandIn` has a mesh with a submesh for each
/// part. A `wb.StandInInstances` is one part, whose copies are read through Instances.
class StandIn {
 public:
  /// Passes on an empty object's status, or fails with `wrong_type`.
  static Result<StandIn> view(const Object& object);

  /// Its vertices are relative to the object's position. The id is zero for instances.
  ResourceRef<ResourceKind::mesh> mesh() const;

  std::size_t part_count() const { return parts_.size(); }

  /// The cell whose chunk a part stands for. It has no layer if there is no such part.
  LayerCell cell_of(std::size_t part) const;

  /// Whether a part is not to be drawn, because its chunk or a finer stand-in for that is loaded,
  /// or its layer is off. `level` is the one that the object is in.
  ///
  /// A game that draws all other loaded objects, and the parts that are not covered, draws each
  /// place once. The answer changes only when the world updates or a layer is switched.
  bool is_covered(const Level& level, std::size_t part = 0) const;

 private:
  StandIn() = default;

  Value fields_;
  Value parts_;
};

}  // namespace worldbake
