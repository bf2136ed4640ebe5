#pragma once

#include <array>

#include "baker/base/geometry/transform.hpp"

namespace worldbake::baker {

/// An affine transform, which unlike a Transform can shear.
struct Matrix {
  std::array<Vector, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};  ///< Where x, y and z go.
  Vector origin{};

  static Matrix of(const Transform& transform);

  /// `other`, and then this.
  Matrix operator*(const Matrix& other) const;

  Vector move_point(const Vector& point) const;
  Vector move_direction(const Vector& direction) const;

  /// A vector that stands on a moved surface as `normal` did before. Its length is arbitrary.
  Vector move_normal(const Vector& normal) const;

  /// Whether it turns a triangle's winding around.
  bool mirrors() const;
  bool shears() const;

  /// Whether the two turn, scale and shear alike, but for rounding.
  bool has_axes_of(const Matrix& other) const;

  /// Any mirroring goes to the x scale. If it shears, this gives the nearest rotation, and the
  /// scales along that rotation's axes.
  Transform split() const;

  /// What `split` loses: this matrix is `of(split()) * shear()`.
  Matrix shear() const;
};

}  // namespace worldbake::baker
