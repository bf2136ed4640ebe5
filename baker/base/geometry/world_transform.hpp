#pragma once

#include "baker/base/geometry/matrix.hpp"

namespace worldbake::baker {

/// Where an object of a family is in its level.
///
/// A position, a rotation and a scale cannot hold every product of such transforms, so a family is
/// composed as matrices, and only each result is split. No loss passes from a parent to its child.
class WorldTransform {
 public:
  explicit WorldTransform(const Transform& root) : matrix_(Matrix::of(root)), product_(root) {}

  /// The world transform of a child that is placed at `local`, relative to this transform.
  WorldTransform operator*(const Transform& local) const;

  /// What is baked. The position is always exact, and the rest is unless it `shears`.
  Transform split() const;

  const Vector& position() const { return matrix_.origin; }

  WorldTransform moved_to(const Vector& position) const {
    return {{matrix_.axes, position}, {position, product_.rotation, product_.scale}};
  }

  bool shears() const { return matrix_.shears(); }

 private:
  WorldTransform(const Matrix& matrix, const Transform& product)
      : matrix_(matrix), product_(product) {}

  Matrix matrix_;

  /// The rotations and the scales multiplied apart. Where that is right it is what a designer
  /// expects to read back: a mirror on y stays on y, and a quaternion keeps its sign.
  Transform product_;
};

}  // namespace worldbake::baker
