#pragma once

#include <array>
#include <cmath>
#include <optional>

#include "worldbake/values/math.hpp"

// The results here are the same on every machine: they use only operations that IEEE 754 rounds
// exactly, and the build forbids fused multiply-add.
namespace worldbake::baker {

/// Each value is the number of its axis.
enum class Up { y = 1, z = 2 };

using Vector = std::array<double, 3>;
using GroundPoint = std::array<double, 2>;

inline double dot(const Vector& a, const Vector& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

inline Vector cross(const Vector& a, const Vector& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// Gives zero in place of minus zero, and in place of a `value` that is only the rounding error of
/// a sum whose terms are about as large as `size`.
inline double without_residue(double value, double size) {
  return std::abs(value) <= size * 1e-14 ? 0 : value;
}

inline GroundPoint ground_of(const Vector& position, Up up) {
  return {position[0], position[up == Up::y ? 2 : 1]};
}

/// The converse of `ground_of`.
inline Vector raised(const GroundPoint& ground, double height, Up up) {
  return up == Up::y ? Vector{ground[0], height, ground[1]} : Vector{ground[0], ground[1], height};
}

/// The nearest whole numbers, with zero for minus zero.
inline Vector rounded(const Vector& vector) {
  return {std::round(vector[0]) + 0.0, std::round(vector[1]) + 0.0, std::round(vector[2]) + 0.0};
}

/// A unit quaternion.
struct Rotation {
  double x = 0;
  double y = 0;
  double z = 0;
  double w = 1;

  /// A right-handed turn about the axis with that number.
  static Rotation about(int axis, double degrees);

  /// The unit quaternion with these proportions, or nothing if all four numbers are zero.
  static std::optional<Rotation> normalised(const std::array<double, 4>& parts);

  /// The rotation that applies `other` first and then this one.
  Rotation operator*(const Rotation& other) const;

  Vector turn(const Vector& vector) const;

  /// The rotation in the f32 values that are baked.
  Quat rounded() const;
};

struct Transform {
  Vector position{};
  Rotation rotation;
  Vector scale{1, 1, 1};
};

}  // namespace worldbake::baker
