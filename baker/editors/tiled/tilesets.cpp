#include "baker/editors/tiled/tilesets.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"

namespace worldbake::baker::editors::tiled {
namespace {

std::map<std::uint32_t, TileNodes> index_tiles(const Record& tileset) {
  std::map<std::uint32_t, TileNodes> tiles;
  const auto add = [&](Node id, Node tile) {
    const Record record(tile, "a tile");
    tiles[to_count(id, "a tile's id")] = {record, PropertyNodes::of(record)};
  };
  if (const std::optional<Node> listed = tileset.find("tiles")) {
    for (const Node tile : listed->items()) {
      add(Record(tile, "a tile").required("id"), tile);
    }
    // Before Tiled 1.2, JSON held the tiles in this form, and in the two forms below.
    for (const auto [id, tile] : listed->entries()) {
      add(id, tile);
    }
  }
  for (const auto& [key, part] : {std::pair{"tileproperties", &PropertyNodes::values},
                                  std::pair{"tilepropertytypes", &PropertyNodes::types}}) {
    if (const std::optional<Node> by_id = tileset.find(key)) {
      for (const auto [id, node] : by_id->entries()) {
        tiles[to_count(id, "a tile's id")].properties.*part = node;
      }
    }
  }
  return tiles;
}

/// The size of an image as it is now. What the file says of it counts only if the image is missing.
Pair size_of(const ImageFile& image, const Record& owner) {
  return image.path.empty() ? pair_of(owner, "imagewidth", "imageheight") : image.size;
}

/// Counts the tiles that fit along one axis of the image.
std::uint32_t fitting(const Tileset& tileset, const Record& record, std::size_t axis) {
  const double length = size_of(tileset.image, record)[axis];
  const double step = tileset.tile_size[axis] + tileset.spacing;
  const double count = step > 0 ? (length - tileset.margin + tileset.spacing) / step : 0;
  return static_cast<std::uint32_t>(std::clamp(std::floor(count), 0.0, 65'535.0));
}

/// The marker tiles that Tiled offers for automapping rules are built into Tiled, and have no file.
bool is_part_of_tiled(std::string_view source) {
  return source.starts_with(":/") || source.starts_with("qrc:");
}

}  // namespace

Tilesets::Tilesets(const Record& map, PropertyReader& properties, Context& context)
    : properties_(properties), context_(context) {
  bool is_whole = true;
  for (const Record& reference : map.records("tilesets")) {
    is_whole &= attempt(context.diagnostics(),
                        [&] { add(reference, reference.count("firstgid", next_free_gid())); });
  }
  if (!is_whole) {
    throw Damage();
  }
}

OpenTileset& Tilesets::add(const Record& reference, std::uint32_t first_gid) {
  OpenTileset& tileset = tilesets_.emplace_back();
  tileset.summary.first_gid = first_gid;
  by_first_gid_[first_gid] = &tileset;
  const std::string_view source = reference.text("source");
  if (is_part_of_tiled(source)) {
    tileset.summary.place = reference.location();
    tileset.summary.name = source;
  } else if (source.empty()) {
    read(tileset, reference);
  } else {
    tileset.path = context_.documents().find_tiled_part(reference.required("source"), "tileset");
    read(tileset, checked_as("tileset", context_.documents().open_cached(tileset.path)));
  }
  return tileset;
}

void Tilesets::read(OpenTileset& tileset, const Record& record) {
  tileset.alignment = record.text("objectalignment", "unspecified");
  tileset.tiles = index_tiles(record);
  properties_.count_filled_in(tileset.tiles.size(), record.location());

  Tileset& summary = tileset.summary;
  properties_.describe(summary, "tileset", record);
  summary.tile_size = pair_of(record, "tilewidth", "tileheight");
  summary.margin = record.count("margin");
  summary.spacing = record.count("spacing");
  summary.image = context_.image(record, "image");
  summary.render_size = record.text("tilerendersize", summary.render_size);
  summary.fill_mode = record.text("fillmode", summary.fill_mode);
  summary.transparent = color_of(record, "transparentcolor");
  if (const std::optional<Record> offset = record.record("tileoffset")) {
    summary.offset = pair_of(*offset, "x", "y");
  }
  // Tiled counts the tiles again whenever it loads the image.
  summary.columns = fitting(summary, record, 0);
  summary.count = summary.columns * fitting(summary, record, 1);
  if (summary.image.path.empty()) {
    const auto listed = static_cast<std::uint32_t>(tileset.tiles.size());
    summary.count = record.count("tilecount", summary.columns > 0 ? summary.count : listed);
    summary.columns = record.count("columns", summary.columns);
  }
}

std::uint32_t Tilesets::next_free_gid() const {
  if (by_first_gid_.empty()) {
    return 1;
  }
  // A collection of images has gaps where tiles were removed.
  const OpenTileset& last = *by_first_gid_.rbegin()->second;
  const std::uint64_t highest = last.tiles.empty() ? 0 : last.tiles.rbegin()->first;
  const std::uint64_t next =
      last.summary.first_gid + std::max<std::uint64_t>(last.summary.count, highest + 1);
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(next, gid_bits + 1));
}

std::uint32_t Tilesets::adopt(const Record& reference, std::uint32_t gid) {
  const std::string path =
      context_.documents().find_tiled_part(reference.required("source"), "tileset");
  const auto known = std::ranges::find(tilesets_, path, &OpenTileset::path);
  const OpenTileset& tileset = known != tilesets_.end() ? *known : add(reference, next_free_gid());
  const std::int64_t id = std::int64_t{gid & gid_bits} - reference.count("firstgid", 1);
  if (id < 0 || id + tileset.summary.first_gid > gid_bits) {
    throw Damage{reference.location(), "this template's tile is not one of its tileset's"};
  }
  return static_cast<std::uint32_t>(id + tileset.summary.first_gid) | (gid & ~gid_bits);
}

std::optional<FoundTile> Tilesets::find(std::uint32_t gid) const {
  const auto after = by_first_gid_.upper_bound(gid & gid_bits);
  if (after == by_first_gid_.begin() || (gid & gid_bits) == 0) {
    return std::nullopt;
  }
  const OpenTileset& tileset = *std::prev(after)->second;
  const std::uint32_t id = (gid & gid_bits) - tileset.summary.first_gid;
  const auto nodes = tileset.tiles.find(id);
  return FoundTile{&tileset, id, nodes != tileset.tiles.end() ? nodes->second : TileNodes()};
}

Rectangle Tilesets::rect_of(const FoundTile& tile) const {
  const std::optional<Record>& record = tile.nodes.record;
  if (!record || (!record->has("image") && !record->has("imagewidth"))) {
    return tile.tileset->summary.rect_of(tile.id);
  }
  const auto [width, height] = size_of(context_.image(*record, "image"), *record);
  return {record->number("x"), record->number("y"), record->number("width", width),
          record->number("height", height)};
}

Record checked_as(std::string_view type, const Record& root) {
  if (const std::string_view found = root.text("type", type); found != type) {
    throw Damage{root.location_of("type"),
                 fmt::format("this file should be a Tiled {}, but is a {}", type, quote(found))};
  }
  return root;
}

}  // namespace worldbake::baker::editors::tiled
