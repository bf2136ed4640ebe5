#include "baker/base/geometry/matrix.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace worldbake::baker {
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

using QuaternionTable = std::array<std::array<double, 4>, 4>;

/// For the axes of a rotation, each row is its quaternion times one of that quaternion's parts. For
/// any other axes, the quaternion of the nearest rotation is the table's leading eigenvector.
QuaternionTable table_of(const Axes& axes) {
  const auto& [x, y, z] = axes;
  return {{{1 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2], y[2] - z[1]},
           {x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]},
           {z[0] + x[2], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]},
           {y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]}}};
}

/// Takes the quaternion from the row of its largest component, which has the least rounding error.
Rotation rotation_in(const QuaternionTable& rows) {
  std::size_t best = 3;
  for (std::size_t part = 0; part < 3; ++part) {
    best = rows[part][part] > rows[best][best] ? part : best;
  }
  return Rotation::normalised(rows[best]).value_or(Rotation());
}

/// The square of a table, scaled so that repeated squaring cannot overflow.
QuaternionTable squared(const QuaternionTable& table) {
  const double trace = table[0][0] + table[1][1] + table[2][2] + table[3][3];
  QuaternionTable square{};
  for (std::size_t row = 0; row < 4; ++row) {
    for (std::size_t column = 0; column < 4; ++column) {
      for (std::size_t term = 0; term < 4; ++term) {
        square[row][column] += (table[row][term] / trace) * (table[term][column] / trace);
      }
    }
  }
  return square;
}

/// The rotation of the polar decomposition, for axes that do not mirror. Squaring the table leaves
/// only its leading eigenvector. Unlike the usual iteration, that also works for a flat matrix.
Rotation nearest_rotation(Axes axes) {
  // This many squarings separate eigenvalues that differ in their tenth digit.
  constexpr int squarings = 40;
  const double size = length_of(axes[0]) + length_of(axes[1]) + length_of(axes[2]);
  for (Vector& axis : axes) {
    // Scaled down like this, the table below has no negative eigenvalue.
    axis = divided(axis, size);
  }
  QuaternionTable table = table_of(axes);
  for (int step = 0; step < squarings; ++step) {
    table = squared(table);
  }
  return rotation_in(table);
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

std::optional<Matrix> Matrix::inverse() const {
  const auto& [x, y, z] = axes;
  const double volume = dot(x, cross(y, z));
  if (!std::isnormal(volume)) {
    return std::nullopt;
  }
  const Axes rows{cross(y, z), cross(z, x), cross(x, y)};
  Matrix undone;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    undone.axes[axis] = divided({rows[0][axis], rows[1][axis], rows[2][axis]}, volume);
  }
  undone.origin = divided(undone.move_direction(origin), -1);
  return undone;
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
  Axes unmirrored = axes;
  unmirrored[0] = divided(axes[0], mirrors() ? -1 : 1);
  Transform parts;
  parts.position = origin;
  if (shears()) {
    parts.rotation = nearest_rotation(unmirrored);
    const Axes directions = of({.rotation = parts.rotation}).axes;
    std::ranges::transform(directions, unmirrored, parts.scale.begin(), dot);
  } else {
    std::ranges::transform(unmirrored, parts.scale.begin(), length_of);
    std::ranges::transform(unmirrored, unmirrored.begin(), unit);
    complete(unmirrored);
    parts.rotation = rotation_in(table_of(unmirrored));
  }
  parts.scale[0] *= mirrors() ? -1 : 1;
  return parts;
}

bool Matrix::has_axes_of(const Matrix& other) const {
  // This is a few times the rounding error of the f32 values that are baked.
  constexpr double rounding = 1e-6;
  return std::ranges::equal(axes, other.axes, [](const Vector& one, const Vector& two) {
    const Vector gap{one[0] - two[0], one[1] - two[1], one[2] - two[2]};
    return length_of(gap) <= rounding * length_of(one);
  });
}

Matrix Matrix::shear() const {
  const Transform parts = split();
  if (!shears() || std::ranges::count(parts.scale, 0.0) != 0) {
    return {};
  }
  const Axes directions = of({.rotation = parts.rotation}).axes;
  Matrix rest;
  for (std::size_t column = 0; column < 3; ++column) {
    for (std::size_t row = 0; row < 3; ++row) {
      rest.axes[column][row] = dot(directions[row], axes[column]) / parts.scale[row];
    }
  }
  return rest;
}

}  // namespace worldbake::baker
