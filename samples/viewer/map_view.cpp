#include "map_view.hpp"

#include <algorithm>

#include "geometry.hpp"

namespace sample {
namespace {

template <class Component>
const Component* component_of(const worldbake::Object& object) {
  const auto component = object.component<Component>();
  return component ? &*component : nullptr;
}

}  // namespace

Point ground_of(const worldbake::World& world, const worldbake::Position& position) {
  return {position.x, world.up_axis() == worldbake::UpAxis::z ? position.y : position.z};
}

MapView::MapView(const worldbake::World& world, const worldbake::Object& map)
    : world_(&world),
      map_(component_of<game::wb_Map>(map)),
      details_(component_of<game::wb_MapDetails>(map)),
      origin_(ground_of(map)),
      corner_(details_ != nullptr ? point(details_->corner) : origin_) {}

std::vector<MapView> MapView::all_in(const worldbake::World& world) {
  std::map<worldbake::Id, MapView> views;
  for (const worldbake::Object object : world.objects()) {
    if (object.component<game::wb_Map>()) {
      views.emplace(object.id(), MapView(world, object));
    }
  }
  for (const auto layer : world.objects<game::wb_Layer>()) {
    views.at(layer->map.id).layers_[layer->order] = {
        layer, component_of<game::wb_LayerDetails>(layer), {}, {}};
  }
  for (const auto tileset : world.objects<game::wb_Tileset>()) {
    views.at(tileset->map.id).tilesets_.push_back(tileset);
  }
  for (const auto tile : world.objects<game::wb_Tile>()) {
    views.at(tile->map.id).tiles_[tile->gid] = tile;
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
    for (auto& [order, layer] : view.layers_) {
      view.sort_objects(layer);
    }
    all.push_back(std::move(view));
  }
  std::ranges::stable_sort(all, {}, [](const MapView& view) { return view.map_->depth; });
  return all;
}

void MapView::sort_objects(Layer& layer) const {
  const bool is_by_index = layer.details != nullptr && layer.details->draw_order == "index";
  std::ranges::stable_sort(layer.objects, {}, [&](const worldbake::Object& object) {
    const auto details = object.component<game::wb_ObjectDetails>();
    return std::pair(is_by_index ? 0 : project(ground_of(object)).y, details ? details->order : 0);
  });
}

Point MapView::ground_of(const worldbake::Object& object) const {
  return sample::ground_of(*world_, object.position());
}

Point MapView::project_step(Point step) const {
  const Point tile = point(map_->tile_size);
  if (is_isometric()) {
    return {(step.x - step.y) * tile.x / tile.y / 2, (step.x + step.y) / 2};
  }
  return map_->orientation == "oblique"
             ? step + Point{step.y * map_->skew.x / tile.y, step.x * map_->skew.y / tile.x}
             : step;
}

// The first cell of an isometric map is at the top of its picture, with all its rows to the left.
Point MapView::project(Point ground) const {
  const double left = is_isometric() ? -project_step({0, map_->size.y}).x : 0;
  return corner_ + Point{left, 0} + project_step(ground - origin_);
}

Point MapView::unproject_step(Point step) const {
  const Point across = project_step({1, 0});
  const Point down = project_step({0, 1});
  return Point{step.x * down.y - step.y * down.x, step.y * across.x - step.x * across.y} *
         (1 / (across.x * down.y - across.y * down.x));
}

MapView::Lens MapView::lens_of(const Layer& layer, Point camera) const {
  const bool has_details = layer.details != nullptr;
  const double scale = has_details ? layer.details->scale : 1;
  const Point true_at = corner_ + (has_details ? point(layer.details->parallax_origin) : Point());
  const Point lag =
      times(camera + Screen::size * 0.5 - true_at, Point{1, 1} - point(layer.layer->parallax));
  return {corner_ * (1 - scale) + lag - camera, scale};
}

Style MapView::Brush::style(double opacity) const {
  Style style{.tint = layer.layer->tint};
  style.tint.a = static_cast<std::uint8_t>(style.tint.a * layer.layer->opacity * opacity);
  const std::string_view mode = layer.details != nullptr ? layer.details->blend_mode.view() : "";
  if (mode == "add" || mode == "multiply") {  // SDL has no others.
    style.blend = mode == "add" ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_MUL;
  }
  return style;
}

void MapView::draw(Screen& screen, Point camera, std::uint32_t milliseconds) const {
  draw_background(screen, camera);
  for (const auto& [order, layer] : layers_) {
    const Brush brush{screen, layer, lens_of(layer, camera), milliseconds};
    draw_layer_image(brush);
    for (const Stamp& stamp : cells_of(layer, brush.lens)) {
      draw_stamp(brush, stamp);
    }
    for (const worldbake::Object& object : layer.objects) {
      draw_object(brush, object);
    }
  }
}

}  // namespace sample
