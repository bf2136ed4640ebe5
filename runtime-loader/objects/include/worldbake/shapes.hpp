#pragma once

#include "worldbake/detail/infinity.hpp"
#include "worldbake/values/math.hpp"

// What a query can ask about. Each is closed, and finds the objects whose bounding spheres touch
// it.
namespace worldbake {

struct Sphere {
  Position center;
  double radius = 0;
};

struct Box {
  Position min;
  Position max;
};

struct Ray {
  Position origin;
  Vec3 direction;  ///< Of any length but zero.
  double length = detail::infinity_of<double>;
  double radius = 0;  ///< A thick ray also finds objects that have no radius of their own.
};

}  // namespace worldbake
