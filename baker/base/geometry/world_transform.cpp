#include "baker/base/geometry/world_transform.hpp"

#include <cmath>
#include <cstddef>

namespace worldbake::baker {

WorldTransform WorldTransform::operator*(const Transform& local) const {
  Matrix matrix = matrix_ * Matrix::of(local);
  Transform product{.rotation = product_.rotation * local.rotation};
  const auto [x, y, z] = local.position;
  for (std::size_t row = 0; row < 3; ++row) {
    product.scale[row] = product_.scale[row] * local.scale[row];
    // What rounding leaves of an axis that is scaled to nothing would otherwise pass for a shear.
    const Vector terms{matrix_.axes[0][row], matrix_.axes[1][row], matrix_.axes[2][row]};
    const double stretch = std::sqrt(dot(terms, terms));
    for (std::size_t axis = 0; axis < 3; ++axis) {
      double& entry = matrix.axes[axis][row];
      entry = without_residue(entry, stretch * std::abs(local.scale[axis]));
    }
    const double reach = stretch * (std::abs(x) + std::abs(y) + std::abs(z));
    matrix.origin[row] = std::isfinite(reach) ? without_residue(matrix.origin[row], reach) : reach;
  }
  product.position = matrix.origin;
  return {matrix, product};
}

Transform WorldTransform::split() const {
  return matrix_.has_axes_of(Matrix::of(product_)) ? product_ : matrix_.split();
}

}  // namespace worldbake::baker
