#include "baker/gltf/matrix.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace worldbake::baker::gltf {
namespace {

using Axes = std::array<Vector, 3>;

bool is_zero(const Vector& vector) {
  return dot(vector, vector) == 0;
}

double length_of(const Vector& vector) {
  return std::sqrt(dot(vector, vector));
}

Vector divided(const Vector& vector, double divisor) {
  return {vector[0] / divisor, vector[1] / divisor, vector[2] / divisor};
}

Vector unit(const Vector& vector) {
  const double length = length_of(vector);
  return length > 0 ? divided(vector, length) : Vector();
}

/// Gives a direction to each axis that was scaled to nothing.
void complete(Axes& axes) {
  const Axes identity = Matrix().axes;
  if (std::ranges::all_of(axes, is_zero)) {
    axes = identity;
  }
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const Vector& next = axes[(axis + 1) % 3];
    const Vector& last = axes[(axis + 2) % 3];
    const Vector& known = is_zero(next) ? last : next;
    for (const Vector& candidate :
         {cross(next, last), cross(known, identity[(axis + 2) % 3]),
          cross(known, identity[(axis + 1) % 3]), cross(known, identity[axis])}) {
      axes[axis] = is_zero(axes[axis]) ? unit(candidate) : axes[axis];
    }
  }
}

/// Each row is the quaternion times one of its own parts. The largest part rounds best.
Rotation rotation_of(const Axes& axes) {
  const auto& [x, y, z] = axes;
  const std::array<std::array<double, 4>, 4> rows{
      {{1 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2], y[2] - z[1]},
       {x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]},
       {z[0] + x[2], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]},
       {y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]}}};
  std::size_t best = 3;
  for (std::size_t part = 0; part < 3; ++part) {
    best = rows[part][part] > rows[best][best] ? part : best;
  }
  return Rotation::normalised(rows[best]).value_or(Rotation());
}

}  // namespace

Matrix Matrix::of(const Transform& transform) {
  Matrix matrix{.origin = transform.position};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    matrix.axes[axis][axis] = transform.scale[axis];
    matrix.axes[axis] = transform.rotation.turn(matrix.axes[axis]);
  }
  return matrix;
}

Matrix Matrix::operator*(const Matrix& other) const {
  const auto& [x, y, z] = other.axes;
  return {{move_direction(x), move_direction(y), move_direction(z)}, move_point(other.origin)};
}

Vector Matrix::move_point(const Vector& point) const {
  const Vector moved = move_direction(point);
  return {moved[0] + origin[0], moved[1] + origin[1], moved[2] + origin[2]};
}

Vector Matrix::move_direction(const Vector& direction) const {
  Vector moved{};
  for (std::size_t row = 0; row < 3; ++row) {
    moved[row] = dot({axes[0][row], axes[1][row], axes[2][row]}, direction);
  }
  return moved;
}

Vector Matrix::move_normal(const Vector& normal) const {
  const auto& [x, y, z] = axes;
  const Matrix cofactors{{cross(y, z), cross(z, x), cross(x, y)}, {}};
  return divided(cofactors.move_direction(normal), mirrors() ? -1 : 1);
}

bool Matrix::mirrors() const {
  return dot(axes[0], cross(axes[1], axes[2])) < 0;
}

bool Matrix::shears() const {
  constexpr double rounding = 1e-3;  // Some exporters write only a few digits.
  const auto slant = [&](std::size_t one, std::size_t other) {
    return std::abs(dot(unit(axes[one]), unit(axes[other])));
  };
  return std::max({slant(0, 1), slant(1, 2), slant(2, 0)}) > rounding;
}

Transform Matrix::split() const {
  Vector scale{length_of(axes[0]), length_of(axes[1]), length_of(axes[2])};
  Axes directions{unit(axes[0]), unit(axes[1]), unit(axes[2])};
  if (mirrors()) {
    scale[0] = -scale[0];
    directions[0] = divided(directions[0], -1);
  }
  complete(directions);
  return {origin, rotation_of(directions), scale};
}

}  // namespace worldbake::baker::gltf
