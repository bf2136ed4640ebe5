#pragma once

#include <cstdint>

namespace worldbake {

struct Vec2 {
  float x = 0;
  float y = 0;

  bool operator==(const Vec2&) const = default;
};

struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;

  bool operator==(const Vec3&) const = default;
};

struct Vec4 {
  float x = 0;
  float y = 0;
  float z = 0;
  float w = 0;

  bool operator==(const Vec4&) const = default;
};

/// A rotation as a unit quaternion, right-handed.
struct Quat {
  float x = 0;
  float y = 0;
  float z = 0;
  float w = 1;

  bool operator==(const Quat&) const = default;
};

struct Color {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 255;

  bool operator==(const Color&) const = default;
};

/// A place in a level. Doubles, so that it keeps its fraction far from the origin.
struct alignas(8) Position {
  double x = 0;
  double y = 0;
  double z = 0;

  bool operator==(const Position&) const = default;
};

}  // namespace worldbake
