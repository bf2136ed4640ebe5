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
    std::ranges::transform(shape.points, std::back_inserter(points),
                           [&](worldbake::Vec2 each) { return corner + point(each); });
  } else if (shape.kind == Kind::ellipse) {
    for (int degrees = 0; degrees < 360; degrees += 15) {
      const Point unit = turned({0.5, 0}, degrees) + Point{0.5, 0.5};
      points.push_back(corner + Point{unit.x * size.x, unit.y * size.y});
    }
  } else if (shape.kind == Kind::point) {
    points = {corner - Point{3, 0}, corner - Point{0, 3}, corner + Point{3, 0},
              corner + Point{0, 3}};
  } else {
    points = {corner, corner + Point{size.x, 0}, corner + size, corner + Point{0, size.y}};
  }
  if (shape.kind != Kind::polyline && !points.empty()) {
    points.push_back(points.front());
  }
  return points;
}

template <class OnScreen>
void draw_outline(Screen& screen, const game::wb_Shape& shape, const OnScreen& on_screen,
                  Color color) {
  const std::vector<Point> outline = outline_of(shape);
  for (std::size_t index = 1; index < outline.size(); ++index) {
    screen.line(on_screen(outline[index - 1]), on_screen(outline[index]), color);
  }
}

}  // namespace

Color color_for(std::uint64_t number, std::uint8_t alpha) {
  const auto channel = [&](unsigned shift) {
    return static_cast<std::uint8_t>(((number * 0x9E3779B97F4A7C15U) >> shift) | 144U);
  };
  return {channel(56), channel(48), channel(40), alpha};
}

void MapView::outline_object(const Brush& brush, const worldbake::Object& object) const {
  const auto shape = object.component<game::wb_Shape>();
  if (shape->gid != 0) {
    return;
  }
  const auto on_screen = [&](Point arm) {
    return brush.lens(project(ground_of(object) + turned(arm, degrees_of(object))));
  };
  const Color color = color_for(worldbake::id_of(object.type_name()).value);
  draw_outline(brush.screen, *shape, on_screen, color);

  // Only those near the middle are named, or the names would hide the map.
  const Point corner = on_screen(point(shape->offset));
  const Point away = corner - Screen::size * 0.5;
  if (std::hypot(away.x, away.y) < 80 && object.type_name() != "EditorObject") {
    const double width = Screen::letter_width * static_cast<double>(object.type_name().size());
    brush.screen.fill({corner + Point{0, -8}, {width + 1, 7}}, {0, 0, 0, 190});
    brush.screen.text(corner + Point{1, -7}, object.type_name(), color);
  }
}

void MapView::outline_tile(const Brush& brush, const Stamp& stamp) const {
  const auto found = tiles_.find(stamp.value & gid_bits);
  if (found == tiles_.end()) {
    return;
  }
  const auto& tile = found->second;
  const auto details = tile.component<game::wb_TileDetails>();
  const Point size = rect(tile->rect).size;
  const auto flipped = [&](Point spot) {  // From the tile's top left corner to its foot.
    Point extent = size;
    if ((stamp.value & flips_diagonally) != 0) {
      spot = {spot.y, spot.x};
      extent = {size.y, size.x};
    }
    return Point{(stamp.value & flips_x) != 0 ? extent.x - spot.x : spot.x,
                 (stamp.value & flips_y) != 0 ? -spot.y : spot.y - extent.y};
  };
  for (std::size_t index = 0; index < tile->shapes.size(); ++index) {
    const Point pivot = point(tile->shapes[index].offset);
    const double degrees = details ? details->shapes[index].rotation : 0;
    const auto on_screen = [&](Point spot) {
      return brush.lens(stamp.foot + flipped(pivot + turned(spot - pivot, degrees)));
    };
    const std::string_view kind = details ? details->shapes[index].class_.view() : "";
    draw_outline(brush.screen, tile->shapes[index], on_screen,
                 color_for(worldbake::id_of(kind).value));
  }
}

void MapView::draw_outlines(Screen& screen, Point camera) const {
  for (const auto& [order, layer] : layers_) {
    const Brush brush{screen, layer, lens_of(layer, camera)};
    for (const Stamp& stamp : cells_of(layer, brush.lens)) {
      outline_tile(brush, stamp);
    }
    for (const worldbake::Object& object : layer.objects) {
      outline_object(brush, object);
    }
  }
}

}  // namespace sample
