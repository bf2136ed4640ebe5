#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "formats/streaming/zone.hpp"
#include "worldbake/object.hpp"

namespace worldbake::cli {

/// The shape that an object has in Tiled or LDtk.
struct Outline {
  /// Each corner is two numbers, measured along the ground from the object's position.
  std::vector<double> corners;
  bool is_closed = true;
  bool is_map = false;
};

/// The outline has no corners unless the object has a `wb.Map`, or a `wb.Shape` with a size or
/// points.
Outline outline_of(const Object& object, detail::GroundAxes ground);

/// Where an object's shape is stored, and the bits of its angle.
using OutlineKey = std::pair<const void*, std::uint64_t>;

/// Objects of one chunk that have equal keys have equal outlines. None if it has no shape.
std::optional<OutlineKey> outline_key_of(const Object& object, detail::GroundAxes ground);

}  // namespace worldbake::cli
