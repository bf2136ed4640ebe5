#include "map_view.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "geometry.hpp"

namespace sample {
namespace {

constexpr std::uint32_t flips_x = 1U << 31U;
constexpr std::uint32_t flips_y = 1U << 30U;
constexpr std::uint32_t flips_diagonally = 1U << 29U;
constexpr std::uint32_t gid_bits = (1U << 28U) - 1;

/// With room for tiles that are larger than their cells.
bool is_in_sight(Point spot, Point size) {
  const Point away = spot - Screen::size * 0.5;
  return std::max(std::abs(away.x), std::abs(away.y)) < Screen::size.x + size.x + size.y;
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

}  // namespace

Point ground_of(const worldbake::World& world, const worldbake::Position& position) {
  return {position.x, world.up_axis() == worldbake::UpAxis::z ? position.y : position.z};
}

MapView::MapView(const worldbake::World& world, const worldbake::Object& map)
    : world_(&world), map_(&*map.component<game::wb_Map>()), origin_(ground_of(map)) {}

std::vector<MapView> MapView::all_in(const worldbake::World& world) {
  std::map<worldbake::Id, MapView> views;
  for (const worldbake::Object object : world.objects()) {
    if (object.component<game::wb_Map>()) {
      views.emplace(object.id(), MapView(world, object));
    }
  }
  for (const auto layer : world.objects<game::wb_Layer>()) {
    views.at(layer->map.id).layers_[layer->order].layer = layer;
  }
  for (const auto tileset : world.objects<game::wb_Tileset>()) {
    views.at(tileset->map.id).tilesets_.push_back(&*tileset);
  }
  for (const auto tile : world.objects<game::wb_Tile>()) {
    views.at(tile->map.id).tiles_[tile->gid] = &*tile;
  }
  for (const auto patch : world.objects<game::wb_TilePatch>()) {
    views.at(patch->map.id).layers_[patch->layer].patches.push_back(patch);
  }
  for (const worldbake::Object object : world.objects()) {
    if (const auto source = object.component<game::wb_Source>(); source && source->visible) {
      views.at(source->map.id).layers_[source->layer].objects.push_back(object);
    }
  }
  std::vector<MapView> all;
  for (auto& [id, view] : views) {
    std::erase_if(view.layers_, [](const auto& entry) {
      return !entry.second.layer || !entry.second.layer->visible;
    });
    all.push_back(std::move(view));
  }
  std::ranges::stable_sort(all, {}, [](const MapView& view) { return view.map_->depth; });
  return all;
}

Point MapView::ground_of(const worldbake::Object& object) const {
  return sample::ground_of(*world_, object.position());
}

Point MapView::project(Point ground) const {
  if (!is_isometric()) {
    return ground;
  }
  const Point local = ground - origin_;
  const double stretch = map_->tile_size.x / map_->tile_size.y / 2;
  return origin_ + Point{(map_->size.y + local.x - local.y) * stretch, (local.x + local.y) / 2};
}

Point MapView::unproject_step(Point step) const {
  const double across = step.x * map_->tile_size.y / map_->tile_size.x;
  return is_isometric() ? Point{step.y + across, step.y - across} : step;
}

Point MapView::foot_of_cell(const Layer& layer, const worldbake::Typed<game::wb_TilePatch>& patch,
                            int across, int down) const {
  const Point cell = point(patch->cell);
  const Point tile = point(map_->tile_size);
  const Point offset = ground_of(layer.layer) - origin_;  // It is not projected.
  const Point top = project(ground_of(patch) - offset + Point{across * cell.x, down * cell.y});
  if (is_isometric()) {
    return top + offset + Point{-tile.x / 2, tile.y};
  }
  if (map_->orientation != "staggered" && map_->orientation != "hexagonal") {
    return top + offset + Point{0, cell.y};
  }
  const bool is_by_row = map_->stagger_axis == "y";
  const bool is_odd = (is_by_row ? patch->row + down : patch->column + across) % 2 != 0;
  const Point shift = is_by_row ? Point{tile.x / 2, 0} : Point{0, tile.y / 2};
  return top + offset + Point{0, tile.y} +
         shift * (is_odd == (map_->stagger_index == "odd") ? 1 : 0);
}

std::vector<MapView::Stamp> MapView::stamps_of(const Layer& layer, Point camera) const {
  auto patches = layer.patches;
  std::ranges::stable_sort(patches, {}, [](const auto& patch) { return patch->stack; });
  std::vector<Stamp> stamps;
  for (const auto& patch : patches) {
    if (patch->int_grid && !layer.layer->tileset.view().empty()) {
      continue;  // Its rules have made tiles of it.
    }
    for (std::size_t index = 0; index < patch->tiles.size(); ++index) {
      const auto [down, across] = std::div(static_cast<int>(index), patch->width);
      if (patch->tiles[index] != 0) {
        stamps.push_back({foot_of_cell(layer, patch, across, down) - camera, patch->tiles[index],
                          patch->opacity, patch->int_grid ? point(patch->cell) : Point(), 0,
                          patch->int_grid});
      }
    }
  }
  for (const worldbake::Object& object : layer.objects) {
    if (const auto shape = object.component<game::wb_Shape>(); shape && shape->gid != 0) {
      const Point size = point(shape->size);
      const Point arm = turned(point(shape->offset) + Point{0, size.y}, degrees_of(object));
      stamps.push_back(
          {project(ground_of(object)) + arm - camera, shape->gid, 1, size, degrees_of(object)});
    }
  }
  std::erase_if(stamps, [](const Stamp& stamp) { return !is_in_sight(stamp.foot, stamp.size); });
  if (layer.layer->tileset.view().empty()) {  // Tiled draws by rows, and LDtk by piles.
    std::ranges::stable_sort(
        stamps, {}, [](const Stamp& stamp) { return std::pair(stamp.foot.y, stamp.foot.x); });
  }
  return stamps;
}

const game::wb_Tileset* MapView::tileset_of(const game::wb_Layer& layer, std::uint32_t gid) const {
  const game::wb_Tileset* best = nullptr;
  for (const game::wb_Tileset* tileset : tilesets_) {
    const bool may_serve = layer.tileset.view().empty() || layer.tileset == tileset->name.view();
    if (may_serve && tileset->first_gid <= gid &&
        (best == nullptr || tileset->first_gid > best->first_gid)) {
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

void MapView::draw_stamp(Screen& screen, const game::wb_Layer& layer, const Stamp& stamp,
                         std::uint32_t milliseconds) const {
  const std::uint32_t gid = frame_of(stamp.value & gid_bits, milliseconds);
  const game::wb_Tileset* tileset = stamp.is_plain ? nullptr : tileset_of(layer, gid);
  if (tileset == nullptr) {
    screen.fill({stamp.foot - Point{0, stamp.size.y}, stamp.size}, color_for(gid, 96));
    return;
  }
  worldbake::Id image = tileset->image ? tileset->image->id : worldbake::Id();
  Rect part = part_of(*tileset, gid);
  if (const auto tile = tiles_.find(gid); tile != tiles_.end() && tile->second->image) {
    const worldbake::Vec4 rect = tile->second->rect;
    image = tile->second->image->id;
    part = {{rect.x, rect.y}, {rect.z, rect.w}};
  }

  Style style{(stamp.value & flips_x) != 0, (stamp.value & flips_y) != 0, stamp.degrees,
              layer.tint};
  style.tint.a = static_cast<std::uint8_t>(layer.tint.a * layer.opacity * stamp.opacity);
  if (tileset->transparent) {
    style.transparent = *tileset->transparent;
  }
  const Point size = stamp.size.x != 0 ? stamp.size : part.size;
  Point to_center = turned({size.x / 2, -size.y / 2}, stamp.degrees);
  if ((stamp.value & flips_diagonally) != 0) {
    style = {style.flips_y, !style.flips_x, 90, style.tint, style.transparent};
    to_center = {size.y / 2, -size.x / 2};
  }
  const Rect area{stamp.foot + point(tileset->offset) + to_center - size * 0.5, size};
  if (image == worldbake::Id()) {  // The baker has warned that it is missing.
    screen.fill(area, color_for(gid, 96));
  } else {
    screen.picture(*world_, image, part, area, style);
  }
}

void MapView::draw(Screen& screen, Point camera, std::uint32_t milliseconds) const {
  const auto draw_image = [&](const auto& image, Point corner) {
    const worldbake::Id id = image ? image->id : worldbake::Id();
    const Rect all = all_of(*world_, id);
    screen.picture(*world_, id, all, {corner - camera, all.size});
  };
  if (map_->background && !is_isometric()) {
    screen.fill({origin_ - camera, point(map_->size)}, *map_->background);
  }
  draw_image(map_->image, origin_);
  for (const auto& [order, layer] : layers_) {
    draw_image(layer.layer->image, ground_of(layer.layer));
    for (const Stamp& stamp : stamps_of(layer, camera)) {
      draw_stamp(screen, *layer.layer, stamp, milliseconds);
    }
  }
}

}  // namespace sample
