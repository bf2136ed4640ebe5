#pragma once

#include <array>
#include <optional>

#include "baker/base/geometry/transform.hpp"

namespace worldbake::baker {

/// An affine transform, which unlike a Transform can shear.
struct Matrix {
  /// The images of the x, y and z axes.
  std::array<Vector, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  Vector origin{};

  static Matrix of(const Transform& transform);

  /// Takes sixteen numbers, column by column, and ignores the last row.
  template <class Number>
  static Matrix of_columns(const Number* m) {
    return {{{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}}}, {m[12], m[13], m[14]}};
  }

  /// The transform that undoes this one. There is none if this one flattens space.
  std::optional<Matrix> inverse() const;

  /// The transform that applies `other` first and then this one.
  Matrix operator*(const Matrix& other) const;

  Vector move_point(const Vector& point) const;
  Vector move_direction(const Vector& direction) const;

  /// Transforms a surface's normal, so that it stays at right angles to the transformed surface.
  /// The result's length is arbitrary.
  Vector move_normal(const Vector& normal) const;

  /// Whether the transform reverses the winding of a triangle.
  bool mirrors() const;
  bool shears() const;

  /// Whether the two matrices rotate, scale and shear alike, apart from rounding.
  bool has_axes_of(const Matrix& other) const;

  /// Splits the matrix into a position, a rotation and a scale, with any mirror in the x scale. For
  /// a matrix that shears, it gives the nearest rotation, and the scales along that rotation's
  /// axes.
  Transform split() const;

  /// The shear that `split` loses. This matrix equals `of(split()) * shear()`.
  Matrix shear() const;
};

}  // namespace worldbake::baker
