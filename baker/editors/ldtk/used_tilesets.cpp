#include "baker/editors/ldtk/used_tilesets.hpp"

#include <limits>

namespace worldbake::baker::editors::ldtk {
namespace {

Tileset read_tileset(const Record& record, Context& context) {
  Tileset tileset;
  tileset.place = record.location();
  tileset.name = record.text("identifier");
  tileset.uid = record.integer("uid");
  tileset.columns = record.count("__cWid");
  const std::uint64_t count = std::uint64_t{tileset.columns} * record.count("__cHei");
  if (count > std::numeric_limits<std::uint32_t>::max()) {
    throw_mismatch(record.required("__cHei"), "this tileset", "of fewer than 2^32 tiles");
  }
  tileset.count = static_cast<std::uint32_t>(count);
  tileset.margin = record.count("padding");
  tileset.spacing = record.count("spacing");
  tileset.tile_size = pair_of(record, "tileGridSize", "tileGridSize");
  tileset.image = record.has("embedAtlas") ? ImageFile() : context.image(record, "relPath");
  tileset.tags = texts_of(record, "tags");
  return tileset;
}

}  // namespace

UsedTilesets::Used* UsedTilesets::find(std::int32_t uid) {
  const auto defined = definitions_.tilesets.find(uid);
  if (defined == definitions_.tilesets.end()) {
    return nullptr;
  }
  if (!used_.contains(uid)) {
    used_.emplace(uid, Used{read_tileset(defined->second.record, context_), {}});
  }
  return &used_.at(uid);
}

std::string_view UsedTilesets::use_layer(const Record& record, const MapLayer& layer) {
  constexpr std::uint32_t without_flips = (1U << 30U) - 1;
  Used* used = find(record.integer("__tilesetDefUid"));
  if (used == nullptr) {
    throw_mismatch(record.required("__tilesetDefUid"), "this layer's tileset",
                   "one that the project defines");
  }
  for (const Patch& patch : layer.patches) {
    for (const std::uint32_t cell :
         patch.is_int_grid ? std::span<const std::uint32_t>() : patch.tiles) {
      used->tiles.insert((cell & without_flips) - 1);
    }
  }
  return used->tileset.name;
}

std::optional<Sprite> UsedTilesets::use_rectangle(const Record& rectangle) {
  Used* used = find(rectangle.integer("tilesetUid"));
  if (used == nullptr) {
    return std::nullopt;
  }
  const Tileset& tileset = used->tileset;
  const auto cell = [&](std::string_view key) {
    const auto step =
        static_cast<std::uint64_t>(std::clamp(tileset.tile_size[0] + tileset.spacing, 1.0, 1e9));
    return (std::max(rectangle.count(key), tileset.margin) - tileset.margin) / step;
  };
  used->tiles.insert(static_cast<std::uint32_t>(cell("y") * tileset.columns + cell("x")));
  return Sprite{
      tileset.image,
      {rectangle.number("x"), rectangle.number("y"), rectangle.number("w"), rectangle.number("h")},
      tileset.name};
}

void UsedTilesets::use_fields(const Record& owner) {
  for (const Record& field : owner.records("fieldInstances")) {
    const std::optional<Node> value = field.find("__value");
    if (value && field.text("__type") == "Tile") {
      use_rectangle({*value, "a tile"});
    } else if (value && field.text("__type") == "Array<Tile>") {
      for (const Node item : value->items()) {
        if (!item.is_null()) {
          use_rectangle({item, "a tile"});
        }
      }
    }
  }
}

void UsedTilesets::add_to(Map& map, bool has_unused_tiles) const {
  for (const auto& [uid, used] : used_) {
    map.tilesets.push_back(used.tileset);
    for (const auto& [id, tile] : definitions_.tilesets.at(uid).tiles) {
      if (has_unused_tiles || used.tiles.contains(id)) {
        Tile& added = map.tiles.emplace_back(tile);
        added.tileset = used.tileset.name;
        added.gid = id + 1;
        added.rect = used.tileset.rect_of(id);
      }
    }
  }
}

}  // namespace worldbake::baker::editors::ldtk
