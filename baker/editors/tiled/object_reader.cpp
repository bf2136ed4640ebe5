#include "baker/editors/tiled/object_reader.hpp"

#include <algorithm>
#include <array>

namespace worldbake::baker::editors::tiled {
namespace {

std::string_view marked_kind(const Record& object) {
  for (const char* kind : {"ellipse", "capsule", "point"}) {
    if (object.flag(kind)) {
      return kind;
    }
  }
  for (const char* kind : {"polygon", "polyline", "text"}) {
    if (object.has(kind)) {
      return kind;
    }
  }
  return {};
}

/// How far along each side of a tile object its anchor is, for an alignment such as `topleft`.
Pair anchor_of(std::string_view alignment) {
  const auto along = [](bool is_at_start, bool is_at_end) {
    return is_at_start || is_at_end ? static_cast<double>(is_at_end) : 0.5;
  };
  return {along(alignment.ends_with("left"), alignment.ends_with("right")),
          along(alignment.starts_with("top"), alignment.starts_with("bottom"))};
}

TextStyle style_of(const Record& text) {
  return {text.text("fontfamily", "sans-serif"),
          text.number("pixelsize", 16),
          color_of(text, "color").value_or(Color{0, 0, 0, 255}),
          text.flag("wrap"),
          text.flag("bold"),
          text.flag("italic"),
          text.flag("underline"),
          text.flag("strikeout"),
          text.flag("kerning", true),
          text.text("halign", "left"),
          text.text("valign", "top")};
}

}  // namespace

/// An object, and the template that supplies what it leaves out.
struct ObjectReader::Sources {
  Record own;
  std::optional<Record> file;
  std::optional<Record> base;

  const Record& having(std::string_view key) const { return base && !own.has(key) ? *base : own; }
  double number(std::string_view key) const { return having(key).number(key); }

  /// Tiled takes an object's own size only if neither side of it is zero.
  Pair size() const {
    const Pair size = pair_of(own, "width", "height");
    return base && (size[0] <= 0 || size[1] <= 0) ? pair_of(*base, "width", "height") : size;
  }
};

ObjectReader::Sources ObjectReader::sources_of(const Record& record) const {
  if (record.text("template").empty()) {
    return {record, std::nullopt, std::nullopt};
  }
  const std::string path =
      context_.documents().find_tiled_part(record.required("template"), "template");
  const Record file = checked_as("template", context_.documents().open(path));
  return {record, file, Record(file.required("object"), "object")};
}

MapObject ObjectReader::read_outline(const Sources& sources) {
  const Record& record = sources.own;
  MapObject object;
  object.place = record.location();
  object.number = record.integer("id");
  object.name = record.text("name", sources.base ? sources.base->text("name") : "");
  object.position = pair_of(record, "x", "y");
  object.rotation = sources.number("rotation");
  object.is_visible = sources.having("visible").flag("visible", true);
  object.opacity = sources.having("opacity").number("opacity", 1);
  read_shape(sources, object);
  return object;
}

void ObjectReader::read_class_and_properties(const Sources& sources, const TileNodes& tile,
                                             MapObject& object) {
  for (const std::optional<Record>& each : {{sources.own}, sources.base, tile.record}) {
    if (each) {
      take_class(object, *each);
    }
  }
  properties_.read(
      object, "object",
      std::array{tile.properties, sources.base ? PropertyNodes::of(*sources.base) : PropertyNodes(),
                 PropertyNodes::of(sources.own)});
}

MapObject ObjectReader::read_object(const Record& record) {
  const Sources sources = sources_of(record);
  MapObject object = read_outline(sources);
  object.shape.gid = read_gid(sources);
  const std::optional<FoundTile> tile = tilesets_.find(object.shape.gid);
  if (object.shape.gid != 0) {
    fit_to_tile(object.shape, tile);
  }
  read_class_and_properties(sources, tile ? tile->nodes : TileNodes(), object);
  return object;
}

std::uint32_t ObjectReader::read_gid(const Sources& sources) {
  std::uint32_t inherited = sources.base ? sources.base->count("gid") : 0;
  if (inherited != 0) {
    inherited = tilesets_.adopt({sources.file->required("tileset"), "tileset"}, inherited);
  }
  const std::uint32_t own = sources.own.count("gid");
  return own != 0 ? own : inherited;
}

void ObjectReader::read_shape(const Sources& sources, MapObject& object) {
  const Record& marked =
      sources.base && marked_kind(sources.own).empty() ? *sources.base : sources.own;
  Shape& shape = object.shape;
  shape.size = sources.size();
  if (const std::string_view kind = marked_kind(marked); !kind.empty()) {
    shape.kind = kind;
  }
  if (shape.kind == "polygon" || shape.kind == "polyline") {
    for (const Record& point : marked.records(shape.kind)) {
      shape.points.push_back(
          {to_number(point.required("x"), "x"), to_number(point.required("y"), "y")});
    }
    properties_.count_filled_in(sources.base ? shape.points.size() : 0, sources.own.location());
  } else if (shape.kind == "text") {
    const Record text(marked.required("text"), "text");
    shape.text = text.text("text");
    object.text_style = style_of(text);
  }
}

void ObjectReader::fit_to_tile(Shape& shape, const std::optional<FoundTile>& tile) const {
  shape.kind = "tile";
  std::string_view alignment = tile ? tile->tileset->alignment : "";
  if (alignment.empty() || alignment == "unspecified") {
    alignment = is_isometric_ ? "bottom" : "bottomleft";
  }
  for (std::size_t axis = 0; axis < 2; ++axis) {
    if (shape.size[axis] == 0 && tile) {
      shape.size[axis] = tilesets_.rect_of(*tile)[2 + axis];
    }
    shape.offset[axis] = 0 - anchor_of(alignment)[axis] * shape.size[axis];
  }
}

void ObjectReader::read_tile_shapes(const Record& group, Tile& tile) {
  Thing layer;
  properties_.describe(layer, "layer", group);
  tile.shapes_properties = std::move(layer.properties);
  for (const Record& record : group.records("objects")) {
    const Sources sources = sources_of(record);
    MapObject& object = tile.shapes.emplace_back(read_outline(sources));
    object.shape.offset = object.position;
    object.shape.gid = record.count("gid");
    read_class_and_properties(sources, {}, object);
  }
}

std::optional<Tile> ObjectReader::read_tile(const FoundTile& found) {
  const std::uint32_t first_gid = found.tileset->summary.first_gid;
  Tile tile;
  tile.place = found.tileset->summary.place;
  tile.gid = first_gid + found.id;
  tile.tileset = found.tileset->summary.name;
  bool has_image = false;
  if (const std::optional<Record>& record = found.nodes.record) {
    tile.place = record->location();
    take_class(tile, *record);
    has_image = record->has("image");
    tile.image = context_.image(*record, "image");
    for (const Record& frame : record->records("animation")) {
      const auto id = to_integer(frame.required("tileid"), "tileid", 0, gid_bits);
      tile.frames.push_back(first_gid + static_cast<std::uint32_t>(id));
      tile.frame_ms.push_back(frame.count("duration"));
    }
    if (const std::optional<Record> group = record->record("objectgroup")) {
      read_tile_shapes(*group, tile);
    }
  }
  properties_.read(tile, "tile", std::array{found.nodes.properties});
  if (!has_image && tile.class_name.empty() && tile.properties.empty() && tile.frames.empty() &&
      tile.shapes.empty() && tile.shapes_properties.empty()) {
    return std::nullopt;
  }
  tile.rect = tilesets_.rect_of(found);
  return tile;
}

}  // namespace worldbake::baker::editors::tiled
