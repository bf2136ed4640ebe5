#include <algorithm>
#include <iterator>

#include "geometry.hpp"
#include "map_view.hpp"

namespace sample {
namespace {

std::vector<Point> outline_of(const game::wb_Shape& shape) {
  using Kind = game::wb_ShapeKind;
  const Point corner = point(shape.offset);
  const Point size = point(shape.size);
  std::vector<Point> points;
  if (shape.kind == Kind::polygon || shape.kind == Kind::polyline) {
    std::ranges::transform(shape.points, std::back_inserter(points), point);
  } else if (shape.kind == Kind::ellipse) {
    for (int degrees = 0; degrees < 360; degrees += 15) {
      const Point unit = turned({0.5, 0}, degrees) + Point{0.5, 0.5};
      points.push_back(corner + Point{unit.x * size.x, unit.y * size.y});
    }
  } else if (shape.kind == Kind::point) {
    points = {{-3, 0}, {0, -3}, {3, 0}, {0, 3}};
  } else {
    points = {corner, corner + Point{size.x, 0}, corner + size, corner + Point{0, size.y}};
  }
  if (shape.kind != Kind::polyline && !points.empty()) {
    points.push_back(points.front());
  }
  return points;
}

}  // namespace

Color color_for(std::uint64_t number, std::uint8_t alpha) {
  const auto channel = [&](unsigned shift) {
    return static_cast<std::uint8_t>(((number * 0x9E3779B97F4A7C15U) >> shift) | 144U);
  };
  return {channel(56), channel(48), channel(40), alpha};
}

void MapView::draw_outlines(Screen& screen, Point camera) const {
  for (const auto& [order, layer] : layers_) {
    for (const worldbake::Object& object : layer.objects) {
      const auto shape = object.component<game::wb_Shape>();
      if (!shape || shape->gid != 0) {
        continue;
      }
      const auto on_screen = [&](Point arm) {
        return project(ground_of(object) + turned(arm, degrees_of(object))) - camera;
      };
      const Color color = color_for(worldbake::id_of(object.type_name()).value);
      const std::vector<Point> outline = outline_of(*shape);
      for (std::size_t index = 1; index < outline.size(); ++index) {
        screen.line(on_screen(outline[index - 1]), on_screen(outline[index]), color);
      }
      // Only those near the middle are named, or the names would hide the map.
      const Point corner = on_screen(point(shape->offset));
      const Point away = corner - Screen::size * 0.5;
      if (std::hypot(away.x, away.y) < 80 && object.type_name() != "EditorObject") {
        const double width = Screen::letter_width * static_cast<double>(object.type_name().size());
        screen.fill({corner + Point{0, -8}, {width + 1, 7}}, {0, 0, 0, 190});
        screen.text(corner + Point{1, -7}, object.type_name(), color);
      }
    }
  }
}

}  // namespace sample
