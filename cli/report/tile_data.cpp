#include "cli/report/tile_data.hpp"

#include "cli/report/directory_data.hpp"

namespace worldbake::cli {
namespace {

constexpr std::uint32_t gid_bits = 0x0FFFFFFF;
constexpr unsigned first_flip_bit = 29;

std::uint64_t count_of(const Value& value) {
  return value.as_uint().value_or(0);
}

std::uint64_t pixels_of(float size) {
  constexpr float largest = 1e6F;
  return size > 0 && size < largest ? static_cast<std::uint64_t>(size) : 0;
}

Id id_in(const Value& value) {
  return value.as_id().value_or(Id());
}

TilePicture first_picture_of(const Object& tileset) {
  const Vec2 size = tileset["tile_size"].as_vec2().value_or(Vec2());
  const std::uint64_t margin = count_of(tileset["margin"]);
  TilePicture picture{id_in(tileset["image"]), margin, margin, pixels_of(size.x),
                      pixels_of(size.y)};
  if (const std::optional<Color> color = tileset["transparent"].as_color()) {
    picture.transparent = color->r * 0x10000 + color->g * 0x100 + color->b;
  }
  return picture;
}

}  // namespace

void TileData::add(const Object& object, std::uint64_t number) {
  const std::string_view type = object.type_name();
  if (type == "wb.TilePatch" && object["int_grid"].as_bool() == false) {
    add_patch(object, number);
  } else if (type == "wb.Layer") {
    maps_[id_in(object["map"])].layers[count_of(object["order"])] = {
        object["visible"].as_bool().value_or(true), object["opacity"].as_double().value_or(1),
        std::string(object["tileset"].as_string().value_or(""))};
  } else if (type == "wb.Tileset" && object["image"]) {
    maps_[id_in(object["map"])].tilesets.push_back(
        {std::string(object["name"].as_string().value_or("")), count_of(object["first_gid"]),
         count_of(object["count"]), count_of(object["columns"]), count_of(object["spacing"]),
         first_picture_of(object)});
  } else if (type == "wb.Tile" && object["image"]) {
    const Vec4 rect = object["rect"].as_vec4().value_or(Vec4());
    maps_[id_in(object["map"])].own_pictures[count_of(object["gid"])] = {
        id_in(object["image"]), pixels_of(rect.x), pixels_of(rect.y), pixels_of(rect.z),
        pixels_of(rect.w)};
  }
}

void TileData::add_patch(const Object& object, std::uint64_t number) {
  Patch patch{id_in(object["map"]),
              number,
              count_of(object["width"]),
              object["cell"].as_vec2().value_or(Vec2()),
              {}};
  const Value tiles = object["tiles"];
  for (std::size_t index = 0; index < tiles.size(); ++index) {
    patch.tiles.push_back(static_cast<std::uint32_t>(count_of(tiles.at(index))));
  }
  maps_[patch.map].layers.try_emplace(count_of(object["layer"]));
  patches_.emplace(std::pair(count_of(object["layer"]), count_of(object["stack"])),
                   std::move(patch));
}

std::optional<TilePicture> TileData::Map::picture_of(std::uint64_t gid, const Layer& layer) const {
  if (const auto own = own_pictures.find(gid); own != own_pictures.end()) {
    return own->second;
  }
  for (const Tileset& tileset : tilesets) {
    const std::uint64_t index = gid - tileset.first_gid;
    if (gid >= tileset.first_gid && index < tileset.count && tileset.columns != 0 &&
        (layer.tileset.empty() || layer.tileset == tileset.name)) {
      TilePicture picture = tileset.first;
      picture.left += index % tileset.columns * (picture.width + tileset.spacing);
      picture.top += index / tileset.columns * (picture.height + tileset.spacing);
      return picture;
    }
  }
  return std::nullopt;
}

void TileData::write(JsonWriter& json, const BakedLevel& level, Swatches& swatches) const {
  json.key("patches").begin_array();
  for (const auto& [order, patch] : patches_) {
    const Map& map = maps_.at(patch.map);
    const Layer& layer = map.layers.at(order.first);
    if (!layer.is_visible || patch.width == 0 || patch.tiles.empty()) {
      continue;
    }
    json.begin_object().key("object").number(patch.object).key("width").number(patch.width);
    write_numbers(json.key("cell"), std::array{patch.cell.x, patch.cell.y});
    json.key("opacity").number(layer.opacity).key("tiles").begin_array();
    for (const std::uint32_t tile : patch.tiles) {
      std::optional<TilePicture> picture = map.picture_of(tile & gid_bits, layer);
      if (picture) {
        picture->flips = tile >> first_flip_bit;
      }
      json.number(picture ? swatches.number_of(*picture, level) : 0);
    }
    json.end_array().end_object();
  }
  json.end_array();
}

}  // namespace worldbake::cli
