// What a map shows besides its tiles: backgrounds, image layers, sprites and text.
#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <sstream>
#include <string>

#include "geometry.hpp"
#include "map_view.hpp"

namespace sample {
namespace {

/// Draws a part of an image over an area of the screen.
using Paint = std::function<void(Rect part, Rect area)>;

/// Paints copies of `first`, side by side along the chosen axes, over what the screen shows.
void repeat(Rect part, Rect first, bool along_x, bool along_y, const Paint& paint) {
  if (first.size.x < 1 || first.size.y < 1) {
    return;
  }
  const auto copies = [](bool repeats, double start, double size, double screen) {
    return repeats ? std::pair(std::floor(-start / size), static_cast<int>(screen / size) + 2)
                   : std::pair(0.0, 1);
  };
  const auto [left, columns] = copies(along_x, first.corner.x, first.size.x, Screen::size.x);
  const auto [top, rows] = copies(along_y, first.corner.y, first.size.y, Screen::size.y);
  for (int index = 0; index < columns * rows; ++index) {
    const auto [row, column] = std::div(index, columns);
    paint(part, {first.corner + times(first.size, {left + column, top + row}), first.size});
  }
}

/// The corners keep their size, and the rest is stretched.
void slice_in_nine(Rect part, Rect area, worldbake::Vec4 borders, const Paint& paint) {
  const auto piece = [&](Rect whole, std::size_t column, std::size_t row) {
    const Point end = whole.corner + whole.size;
    const std::array xs{whole.corner.x, whole.corner.x + borders.w, end.x - borders.y, end.x};
    const std::array ys{whole.corner.y, whole.corner.y + borders.x, end.y - borders.z, end.y};
    return Rect{{xs[column], ys[row]}, {xs[column + 1] - xs[column], ys[row + 1] - ys[row]}};
  };
  for (std::size_t index = 0; index < 9; ++index) {
    paint(piece(part, index % 3, index / 3), piece(area, index % 3, index / 3));
  }
}

/// `anchor` is the entity's pivot, which lies within `area`.
void fit_sprite(const game::wb_Sprite& sprite, Rect area, Point anchor, const Paint& paint) {
  const Rect part = rect(sprite.rect);
  const Point stretch{area.size.x / part.size.x, area.size.y / part.size.y};
  if (sprite.fit == "Stretch") {
    paint(part, area);
  } else if (sprite.fit == "NineSlice") {
    slice_in_nine(part, area, sprite.borders, paint);
  } else if (sprite.fit == "Repeat") {
    repeat(part, {area.corner, part.size}, true, true, paint);
  } else {
    const auto [least, most] = std::minmax(stretch.x, stretch.y);
    const double filling = sprite.fit == "Cover" ? most : 1;
    const Point size = part.size * (sprite.fit == "FitInside" ? least : filling);
    const Point share{size.x / area.size.x, size.y / area.size.y};
    paint(part, {anchor + times(area.corner - anchor, share), size});
  }
}

/// The screen has one small font, so only the colour and the alignment are shown.
void draw_text(Screen& screen, std::string_view text, const game::wb_Text& style, Rect area) {
  constexpr double line_height = 8;
  const auto share = [](std::string_view align) {
    const double at_end = align == "right" || align == "bottom" ? 1 : 0;
    return align == "center" ? 0.5 : at_end;
  };
  const double height = line_height * static_cast<double>(std::ranges::count(text, '\n') + 1);
  double y = (area.size.y - height) * share(style.align_y.view());
  std::istringstream lines{std::string(text)};
  for (std::string line; std::getline(lines, line); y += line_height) {
    const double width = Screen::letter_width * static_cast<double>(line.size());
    screen.text(area.corner + Point{(area.size.x - width) * share(style.align_x.view()), y}, line,
                style.color);
  }
}

}  // namespace

void MapView::draw_background(Screen& screen, Point camera) const {
  if (map_->background && !is_isometric()) {
    screen.fill({corner_ - camera, point(map_->size)}, *map_->background);
  }
  Rect part = all_of(*world_, id_of(map_->image));
  Rect area{corner_ - camera, part.size};
  if (details_ != nullptr) {
    part = rect(details_->image_rect);
    area = {area.corner + point(details_->image_offset),
            times(part.size, point(details_->image_scale))};
  }
  screen.picture(*world_, id_of(map_->image), part, area);
}

void MapView::draw_layer_image(const Brush& brush) const {
  const game::wb_Layer& layer = *brush.layer.layer;
  const Rect all = all_of(*world_, id_of(layer.image));
  Style style = brush.style(1);
  if (brush.layer.details != nullptr) {
    style.transparent = optional_of(brush.layer.details->transparent);
  }
  const Point corner = corner_ + project_step(ground_of(brush.layer.layer) - origin_);
  repeat(all, brush.lens(Rect{corner, all.size}), layer.repeat_x, layer.repeat_y,
         [&](Rect part, Rect area) {
           brush.screen.picture(*world_, id_of(layer.image), part, area, style);
         });
}

void MapView::draw_object(const Brush& brush, const worldbake::Object& object) const {
  const auto shape = object.component<game::wb_Shape>();
  const auto details = object.component<game::wb_ObjectDetails>();
  const double opacity = details ? details->opacity : 1;
  const Point anchor = project(ground_of(object));
  const Point size = point(shape->size);
  const Rect area = brush.lens(Rect{anchor + point(shape->offset), size});
  if (shape->gid != 0) {
    const double degrees = degrees_of(object);
    const Point foot = anchor + turned(point(shape->offset) + Point{0, size.y}, degrees);
    draw_stamp(brush, {foot, size, shape->gid, opacity, degrees, true});
  } else if (const auto text = object.component<game::wb_Text>()) {
    draw_text(brush.screen, shape->text.view(), *text, area);
  } else if (const auto sprite = object.component<game::wb_Sprite>()) {
    brush.screen.clip(sprite->fit == "FullSizeUncropped" ? Screen::whole : area);
    fit_sprite(*sprite, area, brush.lens(anchor), [&](Rect part, Rect to) {
      brush.screen.picture(*world_, id_of(sprite->image), part, to, brush.style(opacity));
    });
    brush.screen.clip(Screen::whole);
  }
}

}  // namespace sample
