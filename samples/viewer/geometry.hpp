#pragma once

#include <cmath>
#include <numbers>

#include "screen.hpp"

namespace sample {

inline constexpr double degree = std::numbers::pi / 180;

inline Point point(worldbake::Vec2 vector) {
  return {vector.x, vector.y};
}

inline Rect rect(worldbake::Vec4 vector) {
  return {{vector.x, vector.y}, {vector.z, vector.w}};
}

inline Point times(Point one, Point other) {
  return {one.x * other.x, one.y * other.y};
}

inline Point turned(Point arm, double degrees) {
  const double sine = std::sin(degrees * degree);
  const double cosine = std::cos(degrees * degree);
  return {arm.x * cosine - arm.y * sine, arm.x * sine + arm.y * cosine};
}

/// Clockwise on the screen. It is about z, or about y and the other way.
inline double degrees_of(const worldbake::Object& object) {
  const worldbake::Quat turn = object.rotation();
  return 2 * std::atan2(turn.z - turn.y, turn.w) / degree;
}

}  // namespace sample
