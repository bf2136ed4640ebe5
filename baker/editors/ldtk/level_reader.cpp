#include <algorithm>

#include "baker/editors/content/names.hpp"
#include "baker/editors/ldtk/used_tilesets.hpp"

namespace worldbake::baker::editors::ldtk {
namespace {

std::optional<Record> definition_of(const Record& instance, std::string_view key,
                                    const std::map<std::int32_t, Record>& definitions) {
  const auto found = definitions.find(instance.integer(key));
  return found != definitions.end() ? std::optional(found->second) : std::nullopt;
}

std::vector<GridValue> read_grid_values(const Record& definition) {
  std::map<std::int32_t, std::string_view> groups;
  for (const Record& group : definition.records("intGridValuesGroups")) {
    groups.emplace(group.integer("uid"), group.text("identifier"));
  }
  std::vector<GridValue> values;
  for (const Record& each : definition.records("intGridValues")) {
    values.push_back({each.count("value"), each.text("identifier"),
                      color_of(each, "color").value_or(Color()), groups[each.integer("groupUid")]});
  }
  return values;
}

class LevelReader {
 public:
  LevelReader(const Definitions& definitions, Context& context)
      : definitions_(definitions), context_(context), tilesets_(definitions, context) {}

  Map read(const Record& level, bool has_unused_tiles) {
    map_.place = blocks_.map = level.location();
    map_.id = plain_name(level.required("identifier").text());
    map_.iid = level.text("iid");
    map_.properties = read_fields(level);
    tilesets_.use_fields(level);
    map_.size = pair_of(level, "pxWid", "pxHei");
    map_.tile_size = map_.cell_size = {definitions_.grid_size, definitions_.grid_size};
    map_.depth = level.integer("worldDepth");
    read_background(level);
    read_neighbours(level);
    std::vector<Record> layers = level.records("layerInstances");
    std::ranges::reverse(layers);  // LDtk lists the topmost first.
    for (const Record& layer : layers) {
      add_layer(layer);
    }
    tilesets_.add_to(map_, has_unused_tiles);
    return std::move(map_);
  }

 private:
  void read_background(const Record& level) {
    map_.background = color_of(level, "__bgColor");
    map_.image = context_.image(level, "bgRelPath");
    map_.image_rect = {0, 0, map_.image.size[0], map_.image.size[1]};
    if (const std::optional<Record> place = level.record("__bgPos")) {
      map_.image_offset = place->numbers<2>("topLeftPx", {});
      map_.image_scale = place->numbers<2>("scale", {1, 1});
      map_.image_rect = place->numbers<4>("cropRect", map_.image_rect);
    }
  }

  void read_neighbours(const Record& level) {
    for (const Record& each : level.records("__neighbours")) {
      if (const auto name = definitions_.level_names.find(each.text("levelIid"));
          name != definitions_.level_names.end()) {
        map_.neighbours.push_back({name->second, each.text("dir")});
      }
    }
  }

  void add_layer(const Record& record) {
    MapLayer& layer = map_.layers.emplace_back();
    layer.place = record.location();
    layer.name = record.text("__identifier");
    layer.id = record.text("iid");
    layer.kind = record.text("__type");
    layer.draw_order = "index";
    layer.look.offset = pair_of(record, "__pxTotalOffsetX", "__pxTotalOffsetY");
    layer.look.is_visible = record.flag("visible", true);
    layer.look.opacity = record.number("__opacity", 1);
    if (const auto definition = definition_of(record, "layerDefUid", definitions_.layers)) {
      apply_definition(*definition, layer);
    }
    read_cells(record, layer, blocks_);
    if (record.has("__tilesetDefUid")) {
      layer.tileset = tilesets_.use_layer(record, layer);
    }
    for (const Record& entity : record.records("entityInstances")) {
      add_entity(entity, layer.look.offset);
    }
  }

  // LDtk says how far a layer lags behind the camera, and Tiled how fast it follows. A layer that
  // lags is either scaled about the level's corner, or lies true when the camera is at its middle.
  void apply_definition(const Record& definition, MapLayer& layer) const {
    const Pair lag = pair_of(definition, "parallaxFactorX", "parallaxFactorY");
    layer.look.parallax = {1 - lag[0], 1 - lag[1]};
    if (definition.flag("parallaxScaling", true)) {
      layer.scale = std::max(0.01, 1 - lag[0]);
    } else {
      layer.parallax_origin = {map_.size[0] / 2, map_.size[1] / 2};
    }
    layer.tile_pivot = pair_of(definition, "tilePivotX", "tilePivotY");
    layer.values = read_grid_values(definition);
  }

  void add_entity(const Record& record, Pair offset) {
    MapObject& entity = map_.objects.emplace_back();
    entity.place = record.location();
    entity.id = plain_name(record.required("iid").text());
    entity.name = entity.class_name = record.required("__identifier").text();
    entity.class_place = record.location_of("__identifier");
    entity.properties = read_fields(record);
    entity.layer = static_cast<std::int32_t>(map_.layers.size() - 1);
    const Pair position = to_numbers<2>(record.required("px"), "px");
    entity.position = {position[0] + offset[0], position[1] + offset[1]};
    const Pair pivot = record.numbers<2>("__pivot", {});
    const Pair size = entity.shape.size = pair_of(record, "width", "height");
    entity.shape.offset = {0 - pivot[0] * size[0], 0 - pivot[1] * size[1]};
    entity.tags = texts_of(record, "__tags");
    tilesets_.use_fields(record);
    read_sprite(record, entity);
  }

  void read_sprite(const Record& record, MapObject& entity) {
    const std::optional<Record> tile = record.record("__tile");
    entity.sprite = tile ? tilesets_.use_rectangle(*tile) : std::nullopt;
    const auto definition = definition_of(record, "defUid", definitions_.entities);
    if (entity.sprite && definition) {
      entity.sprite->fit = definition->text("tileRenderMode", entity.sprite->fit);
      entity.opacity = definition->number("tileOpacity", 1);
      if (const auto borders = definition->find("nineSliceBorders");
          borders && borders->size() > 0) {
        entity.sprite->borders = to_numbers<4>(*borders, "nineSliceBorders");
      }
    }
  }

  const Definitions& definitions_;
  Context& context_;
  UsedTilesets tilesets_;
  Map map_;
  BlockCount blocks_;
};

}  // namespace

Map read_level(const Record& level, const Definitions& definitions, bool has_unused_tiles,
               Context& context) {
  return LevelReader(definitions, context).read(level, has_unused_tiles);
}

}  // namespace worldbake::baker::editors::ldtk
