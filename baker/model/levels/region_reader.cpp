#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/input/tree/vectors.hpp"
#include "baker/model/levels/level_reader.hpp"

namespace worldbake::baker {
namespace {

void read_box(Node node, Region& region, const NodeReader& reader) {
  if (!reader.has_only_keys(node, "a box", {"min", "max"}) ||
      !reader.has_keys(node, "a box", {"min", "max"})) {
    return;
  }
  const std::optional<Vector> min = read_position(*node.find("min"), "min", reader);
  const std::optional<Vector> max = read_position(*node.find("max"), "max", reader);
  for (std::size_t axis = 0; min && max && axis < 3; ++axis) {
    if ((*min)[axis] > (*max)[axis]) {
      reader.complain(*node.find("min"), "min", fmt::format("is above max in {}", "xyz"[axis]));
    }
  }
  region.min = min.value_or(Vector());
  region.max = max.value_or(Vector());
}

void read_sphere(Node node, Region& region, const NodeReader& reader) {
  region.shape = Region::Shape::sphere;
  if (reader.has_only_keys(node, "a sphere", {"center", "radius"}) &&
      reader.has_keys(node, "a sphere", {"center", "radius"})) {
    region.min = read_position(*node.find("center"), "center", reader).value_or(Vector());
    region.radius = reader.distance(*node.find("radius"), "radius").value_or(0);
  }
}

/// How a closed path turns.
struct Turns {
  bool left = false;
  bool right = false;
  bool back = false;
  double angle = 0;
};

Turns turns_of(const std::vector<GroundPoint>& corners) {
  Turns turns;
  for (std::size_t index = 0; index < corners.size(); ++index) {
    const GroundPoint& from = corners[index];
    const GroundPoint& at = corners[(index + 1) % corners.size()];
    const GroundPoint& to = corners[(index + 2) % corners.size()];
    const GroundPoint in{at[0] - from[0], at[1] - from[1]};
    const GroundPoint out{to[0] - at[0], to[1] - at[1]};
    const double cross = in[0] * out[1] - in[1] * out[0];
    const double dot = in[0] * out[0] + in[1] * out[1];
    // Corners that are on one line, apart from rounding, turn by less than this.
    const double straight = 1e-9 * std::abs(dot);
    turns.left |= cross > straight;
    turns.right |= cross < -straight;
    turns.back |= std::abs(cross) <= straight && dot < 0;
    turns.angle += std::atan2(cross, dot);
  }
  return turns;
}

void read_polygon(Node node, Up up, Region& region, const NodeReader& reader) {
  region.shape = Region::Shape::polygon;
  std::vector<GroundPoint>& corners = region.corners;
  for (const Node item : node.items()) {
    if (const auto corner = read_ground_point(item, "a polygon's corner", up, reader)) {
      corners.push_back(*corner);
    }
  }
  if (!reader.is_sequence(node, "polygon") || corners.size() != node.size()) {
    return;
  }
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  if (corners.size() > 1 && corners.front() == corners.back()) {
    corners.pop_back();
  }
  const Turns turns = turns_of(corners);
  // A path that goes round once turns by 2 pi, and a star by 4 pi or more.
  const bool winds_twice = std::abs(turns.angle) > 9;
  if (corners.size() < 3 || (!turns.left && !turns.right)) {
    reader.complain(node, "polygon", "needs three corners that are not on one line");
  } else if (turns.left == turns.right || turns.back || winds_twice) {
    reader.complain(node, "polygon",
                    "is not convex; use several regions that load the same chunks");
  } else if (turns.right) {
    std::ranges::reverse(corners);
  }
  std::rotate(corners.begin(), std::ranges::min_element(corners), corners.end());
}

}  // namespace

Region read_region(std::string_view name, const Declaration& declaration, Up up,
                   const NodeReader& reader) {
  Region region;
  region.name = {name, declaration.place};
  const Node body = declaration.body;
  const std::string subject = "the region " + quote(name);
  const bool has_known_keys =
      reader.has_only_keys(body, "a region", {"box", "sphere", "polygon", "load", "unload_margin"});
  int shape_count = 0;
  for (const auto [key, value] : body.entries()) {
    if (key.text() == "load") {
      region.load = reader.names(value, "load");
    } else if (key.text() == "unload_margin") {
      region.unload_margin = reader.distance(value, "unload_margin").value_or(0);
    } else if (key.text() == "box") {
      read_box(value, region, reader);
    } else if (key.text() == "sphere") {
      read_sphere(value, region, reader);
    } else if (key.text() == "polygon") {
      read_polygon(value, up, region, reader);
    }
    shape_count += key.text() != "load" && key.text() != "unload_margin" ? 1 : 0;
  }
  if (has_known_keys && reader.has_keys(body, subject, {"load"}) && shape_count != 1) {
    reader.complain(body, Subject(subject), "needs exactly one of 'box', 'sphere' and 'polygon'");
  }
  return region;
}

}  // namespace worldbake::baker
