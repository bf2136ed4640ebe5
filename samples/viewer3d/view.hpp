#pragma once

#include <algorithm>
#include <cmath>

#include <worldbake/worldbake.hpp>

namespace sample {

/// What is seen, and by what light. Places are relative to the eye, so that they stay exact in a
/// large world.
struct View {
  worldbake::Position eye{};
  worldbake::Mat4 projection{};  ///< This includes the eye's turn.
  float pixel_angle = 0;
  float haze = 0;  ///< How much of a thing's colour each unit of distance takes away.
  worldbake::Vec3 up{};
  worldbake::Vec3 to_sun{};

  /// Whether a sphere reaches inside the four sides of the picture.
  bool sees(worldbake::Vec3 centre, float radius) const {
    using worldbake::Vec4;
    for (float Vec4::*axis : {&Vec4::x, &Vec4::y}) {
      for (const float side : {-1.0F, 1.0F}) {
        const auto along = [&](const Vec4& column) { return column.w + side * column.*axis; };
        const worldbake::Vec3 inward{along(projection.x), along(projection.y), along(projection.z)};
        if (inward.x * centre.x + inward.y * centre.y + inward.z * centre.z <
            -radius * std::hypot(inward.x, inward.y, inward.z)) {
          return false;
        }
      }
    }
    return true;
  }

  /// How far a sphere's contents can be off, and be off by one pixel and a half.
  float error_at(worldbake::Vec3 centre, float radius) const {
    return 1.5F * pixel_angle * std::max(std::hypot(centre.x, centre.y, centre.z) - radius, 0.0F);
  }
};

}  // namespace sample
