#include "cli/report/outline.hpp"

#include <bit>
#include <cmath>
#include <numbers>

namespace worldbake::cli {
namespace {

std::vector<Vec2> corners_of(const Value& shape) {
  std::vector<Vec2> corners;
  const Value points = shape["points"];
  for (std::size_t index = 0; index < points.size(); ++index) {
    corners.push_back(points.at(index).as_vec2().value_or(Vec2()));
  }
  const auto [left, top] = shape["offset"].as_vec2().value_or(Vec2());
  const auto [width, height] = shape["size"].as_vec2().value_or(Vec2());
  if (!corners.empty() || (width == 0 && height == 0)) {
    return corners;
  }
  if (shape["kind"].as_string() != "ellipse") {
    return {{left, top}, {left + width, top}, {left + width, top + height}, {left, top + height}};
  }
  constexpr int steps = 24;
  for (int step = 0; step < steps; ++step) {
    const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(step) / steps;
    corners.push_back(
        {left + width * (1 + std::cos(angle)) / 2, top + height * (1 + std::sin(angle)) / 2});
  }
  return corners;
}

double ground_angle_of(const Object& object, detail::GroundAxes ground) {
  const Quat rotation = object.rotation();
  return 2 * std::atan2(ground[1] == 1 ? rotation.z : -rotation.y, rotation.w);
}

Value shape_of(const Object& object) {
  const Value map = object.component("wb.Map");
  return map ? map : object.component("wb.Shape");
}

}  // namespace

std::optional<OutlineKey> outline_key_of(const Object& object, detail::GroundAxes ground) {
  if (const Value shape = shape_of(object)) {
    return OutlineKey(shape.place().data,
                      std::bit_cast<std::uint64_t>(ground_angle_of(object, ground)));
  }
  return std::nullopt;
}

Outline outline_of(const Object& object, detail::GroundAxes ground) {
  const Value shape = shape_of(object);
  const double angle = ground_angle_of(object, ground);
  Outline outline{{}, shape["kind"].as_string() != "polyline", shape.type_name() == "wb.Map"};
  for (const Vec2 corner : corners_of(shape)) {
    outline.corners.push_back(corner.x * std::cos(angle) - corner.y * std::sin(angle));
    outline.corners.push_back(corner.x * std::sin(angle) + corner.y * std::cos(angle));
  }
  return outline;
}

}  // namespace worldbake::cli
