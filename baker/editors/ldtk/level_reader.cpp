#include <algorithm>
#include <set>

#include "baker/editors/content/names.hpp"
#include "baker/editors/ldtk/project_reader.hpp"

namespace worldbake::baker::editors::ldtk {
namespace {

class LevelReader {
 public:
  LevelReader(const Definitions& definitions, Context& context)
      : definitions_(definitions), context_(context) {}

  Map read(const Record& level) {
    map_.place = blocks_.map = level.location();
    map_.id = plain_name(level.required("identifier").text());
    map_.properties = read_fields(level);
    map_.size = pair_of(level, "pxWid", "pxHei");
    map_.tile_size = {definitions_.grid_size, definitions_.grid_size};
    map_.depth = level.integer("worldDepth");
    map_.background = color_of(level, "__bgColor");
    map_.image = context_.image(level, "bgRelPath");
    if (level.has("bgRelPath") && (level.has("bgPos") || level.has("__bgPos"))) {
      context_.ignore(level.location_of("bgRelPath"), "the placements of background images");
    }
    std::vector<Record> layers = level.records("layerInstances");
    std::ranges::reverse(layers);  // LDtk lists the topmost first.
    for (const Record& layer : layers) {
      add_layer(layer);
    }
    return std::move(map_);
  }

 private:
  void add_layer(const Record& record) {
    MapLayer& layer = map_.layers.emplace_back();
    layer.place = record.location();
    layer.name = record.text("__identifier");
    layer.look.offset = pair_of(record, "__pxTotalOffsetX", "__pxTotalOffsetY");
    layer.look.is_visible = record.flag("visible", true);
    layer.look.opacity = record.number("__opacity", 1);
    if (const auto found = definitions_.layers.find(record.integer("layerDefUid"));
        found != definitions_.layers.end()) {
      // LDtk says how far a layer lags behind the camera, and Tiled how fast it follows.
      const Pair lag = pair_of(found->second, "parallaxFactorX", "parallaxFactorY");
      layer.look.parallax = {1 - lag[0], 1 - lag[1]};
    }
    if (record.has("__tilesetDefUid")) {
      layer.tileset = use_tileset(record);
    }
    read_cells(record, layer, blocks_);
    for (const Record& entity : record.records("entityInstances")) {
      add_entity(entity, layer.look.offset);
    }
  }

  std::string_view use_tileset(const Record& layer) {
    const auto found = definitions_.tilesets.find(layer.integer("__tilesetDefUid"));
    if (found == definitions_.tilesets.end()) {
      throw_mismatch(layer.required("__tilesetDefUid"), "this layer's tileset",
                     "one that the project defines");
    }
    const Record& record = found->second;
    if (used_tilesets_.insert(found->first).second) {
      Tileset& tileset = map_.tilesets.emplace_back();
      tileset.place = record.location();
      tileset.name = record.text("identifier");
      tileset.columns = record.count("__cWid");
      const std::uint64_t count = std::uint64_t{tileset.columns} * record.count("__cHei");
      if (count > std::numeric_limits<std::uint32_t>::max()) {
        throw_mismatch(record.required("__cHei"), "this tileset", "of fewer than 2^32 tiles");
      }
      tileset.count = static_cast<std::uint32_t>(count);
      tileset.margin = record.count("padding");
      tileset.spacing = record.count("spacing");
      tileset.tile_size = pair_of(record, "tileGridSize", "tileGridSize");
      tileset.image = record.has("embedAtlas") ? ImageFile() : context_.image(record, "relPath");
    }
    return record.text("identifier");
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
    for (const Node tag : record.items("__tags")) {
      entity.tags.push_back(tag.text());
    }
  }

  const Definitions& definitions_;
  Context& context_;
  Map map_;
  BlockCount blocks_;
  std::set<std::int32_t> used_tilesets_;
};

}  // namespace

Map read_level(const Record& level, const Definitions& definitions, Context& context) {
  return LevelReader(definitions, context).read(level);
}

}  // namespace worldbake::baker::editors::ldtk
