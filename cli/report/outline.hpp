#pragma once

#include <vector>

#include "formats/streaming/zone.hpp"
#include "worldbake/object.hpp"

namespace worldbake::cli {

/// The shape that an object has in Tiled or LDtk.
struct Outline {
  std::vector<double> corners;  ///< Two numbers each, along the ground from its position.
  bool is_closed = true;
  bool is_map = false;
};

/// It has no corners unless the object has a `wb.Map`, or a `wb.Shape` with a size or points.
Outline outline_of(const Object& object, detail::GroundAxes ground);

}  // namespace worldbake::cli
