#include <algorithm>
#include <cmath>
#include <numeric>

#include "geometry.hpp"
#include "map_view.hpp"

namespace sample {
namespace {

/// With room for tiles that are larger than their cells.
bool is_in_sight(Point spot) {
  const Point away = spot - Screen::size * 0.5;
  return std::max(std::abs(away.x), std::abs(away.y)) < Screen::size.x;
}

Rect part_of(const game::wb_Tileset& tileset, std::uint32_t gid) {
  const std::uint32_t columns = std::max(1U, tileset.columns);
  const std::uint32_t column = (gid - tileset.first_gid) % columns;
  const std::uint32_t row = (gid - tileset.first_gid) / columns;
  const Point size = point(tileset.tile_size);
  return {{tileset.margin + column * (size.x + tileset.spacing),
           tileset.margin + row * (size.y + tileset.spacing)},
          size};
}

Color color_of_value(const game::wb_LayerDetails* layer, std::uint32_t value) {
  if (layer != nullptr) {
    for (const game::wb_GridValue& each : layer->values) {
      if (each.value == value) {
        return each.color;
      }
    }
  }
  return color_for(value, 96);
}

}  // namespace

Point MapView::foot_of_cell(const worldbake::Typed<game::wb_TilePatch>& patch, int across,
                            int down) const {
  const Point cell = point(patch->cell);
  const Point tile = point(details_ != nullptr ? details_->cell_size : map_->tile_size);
  const Point top = ground_of(patch) + Point{across * cell.x, down * cell.y};
  if (is_isometric()) {
    return project(top) + Point{-tile.x / 2, tile.y};
  }
  if (map_->stagger_axis.view().empty()) {
    return project(top + Point{0, cell.y});
  }
  const bool is_by_row = map_->stagger_axis == "y";
  const bool is_odd = (is_by_row ? patch->row + down : patch->column + across) % 2 != 0;
  const Point shift = is_by_row ? Point{tile.x / 2, 0} : Point{0, tile.y / 2};
  return project(top) + Point{0, tile.y} +
         shift * (is_odd == (map_->stagger_index == "odd") ? 1 : 0);
}

std::vector<MapView::Stamp> MapView::cells_of(const Layer& layer, const Lens& lens) const {
  const bool is_ldtk = !layer.layer->tileset.view().empty();
  auto patches = layer.patches;
  std::ranges::stable_sort(patches, {}, [](const auto& patch) { return patch->stack; });
  std::vector<Stamp> stamps;
  for (const auto& patch : patches) {
    if (patch->int_grid && is_ldtk) {
      continue;  // Its rules have made tiles of it.
    }
    for (std::size_t index = 0; index < patch->tiles.size(); ++index) {
      const auto [down, across] = std::div(static_cast<int>(index), patch->width);
      const Point foot = foot_of_cell(patch, across, down);
      if (patch->tiles[index] != 0 && is_in_sight(lens(foot))) {
        stamps.push_back({.foot = foot,
                          .size = point(is_ldtk || patch->int_grid ? patch->cell : map_->tile_size),
                          .value = patch->tiles[index],
                          .opacity = patch->opacity,
                          .is_int_grid = patch->int_grid});
      }
    }
  }
  if (!is_ldtk) {  // Tiled draws by rows, and LDtk by piles.
    const std::string_view order =
        map_->orientation == "orthogonal" ? map_->render_order.view() : "";
    std::ranges::stable_sort(stamps, {}, [&](const Stamp& stamp) {
      return std::pair(order.ends_with("up") ? -stamp.foot.y : stamp.foot.y,
                       order.starts_with("left") ? -stamp.foot.x : stamp.foot.x);
    });
  }
  return stamps;
}

worldbake::Typed<game::wb_Tileset> MapView::tileset_of(const Layer& layer,
                                                       std::uint32_t gid) const {
  const std::string_view name = layer.layer->tileset.view();
  worldbake::Typed<game::wb_Tileset> best;
  for (const auto& tileset : tilesets_) {
    if ((name.empty() || tileset->name == name) && tileset->first_gid <= gid &&
        (!best || tileset->first_gid > best->first_gid)) {
      best = tileset;
    }
  }
  return best;
}

std::uint32_t MapView::frame_of(std::uint32_t gid, std::uint32_t milliseconds) const {
  if (const auto tile = tiles_.find(gid); tile != tiles_.end()) {
    const auto& lengths = tile->second->frame_ms;
    milliseconds %= std::max(1U, std::accumulate(lengths.begin(), lengths.end(), 0U));
    for (std::size_t frame = 0; frame < lengths.size(); milliseconds -= lengths[frame++]) {
      if (milliseconds < lengths[frame]) {
        return tile->second->frames[frame];
      }
    }
  }
  return gid;
}

void MapView::draw_stamp(const Brush& brush, const Stamp& stamp) const {
  const std::uint32_t gid = frame_of(stamp.value & gid_bits, brush.milliseconds);
  const auto tileset = tileset_of(brush.layer, gid);
  if (stamp.is_int_grid || !tileset) {
    Color color = color_of_value(brush.layer.details, gid);
    color.a = static_cast<std::uint8_t>(color.a * brush.layer.layer->opacity);
    brush.screen.fill(brush.lens(Rect{stamp.foot - Point{0, stamp.size.y}, stamp.size}), color);
    return;
  }
  worldbake::Id image = id_of(tileset->image);
  Rect part = part_of(*tileset, gid);
  if (const auto tile = tiles_.find(gid); tile != tiles_.end() && tile->second->image) {
    image = id_of(tile->second->image);
    part = rect(tile->second->rect);
  }

  // A tile fills a box, which is its own size unless it is an object or follows the grid.
  const auto details = tileset.component<game::wb_TilesetDetails>();
  const bool is_scaled = stamp.is_object || (details && details->render_size == "grid");
  const Point box = is_scaled ? stamp.size : part.size;
  const Point scale{box.x / part.size.x, box.y / part.size.y};
  const bool keeps_aspect = details && details->fill_mode == "preserve-aspect-fit";
  const Point size = keeps_aspect ? part.size * std::min(scale.x, scale.y) : box;

  Style style = brush.style(stamp.opacity);
  style.flips_x = (stamp.value & flips_x) != 0;
  style.flips_y = (stamp.value & flips_y) != 0;
  style.degrees = stamp.degrees;
  style.transparent = optional_of(tileset->transparent);
  Point to_center{box.x / 2, -box.y / 2};
  if ((stamp.value & flips_diagonally) != 0) {
    style.flips_y = !std::exchange(style.flips_x, style.flips_y);
    style.degrees = 90;
    to_center = {box.y / 2, -box.x / 2};
  }
  to_center = to_center + times(point(tileset->offset), scale);
  if (brush.layer.details != nullptr) {
    const Point pivot = point(brush.layer.details->tile_pivot);
    to_center = to_center + times(stamp.size - box, pivot - Point{0, 1});
  }
  const Rect area =
      brush.lens(Rect{stamp.foot + turned(to_center, stamp.degrees) - size * 0.5, size});
  if (image == worldbake::Id()) {  // The baker has warned that it is missing.
    brush.screen.fill(area, color_for(gid, 96));
  } else {
    brush.screen.picture(*world_, image, part, area, style);
  }
}

}  // namespace sample
