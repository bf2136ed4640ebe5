#pragma once

#include <vector>

#include "baker/base/geometry/matrix.hpp"
#include "baker/model/objects/object.hpp"
#include "baker/model/resources/resource_table.hpp"

namespace worldbake::baker {

struct PlacedMesh {
  const Resource* mesh = nullptr;
  Matrix matrix;

  /// The most that the matrix stretches any of its axes.
  double scale() const;
};

/// Adds the meshes that an object shows, which are those that its values name. An object that is
/// dormant or hidden shows none. A mesh that loads on demand is not shown, and nor is one with
/// `materials: false` beside one that has them, since that is for collisions.
void add_shown_meshes(const Object& object, const Matrix& matrix, std::vector<PlacedMesh>& meshes);

/// Sorts meshes so that the order in which they were written does not matter.
void sort_meshes(std::vector<PlacedMesh>& meshes);

}  // namespace worldbake::baker
