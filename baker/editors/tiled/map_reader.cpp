#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>
#include <tsl/robin_map.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"
#include "baker/editors/content/limits.hpp"
#include "baker/editors/content/patch_cutter.hpp"
#include "baker/editors/content/projection.hpp"
#include "baker/editors/tiled/levels.hpp"
#include "baker/editors/tiled/object_reader.hpp"

namespace worldbake::baker::editors::tiled {
namespace {

Color multiplied(Color one, Color other) {
  const auto product = [](unsigned left, unsigned right) {
    return static_cast<std::uint8_t>((left * right + 127) / 255);
  };
  return {product(one.r, other.r), product(one.g, other.g), product(one.b, other.b),
          product(one.a, other.a)};
}

Look look_of(const Record& layer, const Look& group) {
  Pair offset = pair_of(layer, "offsetx", "offsety");
  if (layer.text("type") == "imagelayer" && !layer.has("offsetx")) {
    // Before version 0.15, Tiled gave the offset as `x` and `y`.
    offset = {layer.number("x"), layer.number("y") + offset[1]};
  }
  const Pair parallax = pair_of(layer, "parallaxx", "parallaxy", 1);
  return {{group.offset[0] + offset[0], group.offset[1] + offset[1]},
          layer.flag("visible", true) && group.is_visible,
          layer.number("opacity", 1) * group.opacity,
          multiplied(color_of(layer, "tintcolor").value_or(Look().tint), group.tint),
          {group.parallax[0] * parallax[0], group.parallax[1] * parallax[1]}};
}

/// Reports each missing template, so that one run names them all.
bool has_templates(const Record& group, Context& context) {
  bool has_all = true;
  for (const Record& layer : group.records("layers")) {
    has_all &= has_templates(layer, context);
    for (const Record& object : layer.records("objects")) {
      has_all &= object.text("template").empty() || attempt(context.diagnostics(), [&] {
                   context.documents().find_tiled_part(object.required("template"), "template");
                 });
    }
  }
  return has_all;
}

class MapReader {
 public:
  MapReader(const Placement& placement, Context& context)
      : context_(context),
        root_(checked_as("map", context.documents().open(placement.path))),
        has_unused_tiles_(placement.has_unused_tiles),
        properties_(root_.location(), context),
        tilesets_(root_, properties_, context),
        objects_(tilesets_, properties_, root_.text("orientation") == "isometric", context) {
    map_.id = placement.name;
    map_.ref_prefix = map_.id + '.';
  }

  Map read() {
    if (!has_templates(root_, context_)) {
      throw Damage();
    }
    properties_.describe(map_, "map", root_);
    map_.project_properties = properties_.of_project();
    read_grid();
    read_layers(root_, -1, {});
    if (has_unused_tiles_) {
      use_all_tiles();
    }
    read_used_tiles();
    for (const OpenTileset& tileset : tilesets_.all()) {
      map_.tilesets.push_back(tileset.summary);
    }
    return std::move(map_);
  }

 private:
  void read_grid() {
    map_.orientation = root_.text("orientation", map_.orientation);
    map_.render_order = root_.text("renderorder", map_.render_order);
    map_.tile_size = {static_cast<double>(root_.required_count("tilewidth")),
                      static_cast<double>(root_.required_count("tileheight"))};
    map_.skew = pair_of(root_, "skewx", "skewy");
    map_.background = color_of(root_, "backgroundcolor");
    cell_ = map_.cell_size = map_.tile_size;
    if (map_.orientation == "isometric") {
      cell_[0] = cell_[1];
    } else if (map_.orientation == "staggered" || map_.orientation == "hexagonal") {
      read_stagger();
    } else if (map_.orientation != "orthogonal" && map_.orientation != "oblique") {
      throw_mismatch(root_.required("orientation"), "orientation",
                     "orthogonal, isometric, staggered, hexagonal or oblique");
    }
    map_.size = {root_.count("width") * cell_[0], root_.count("height") * cell_[1]};
  }

  // Tiled works in whole pixels, so the slopes on both sides of a cell lose any half of one.
  void read_stagger() {
    map_.stagger_axis = root_.text("staggeraxis", "y");
    map_.stagger_index = root_.text("staggerindex", "odd");
    map_.hex_side = map_.orientation == "hexagonal" ? root_.number("hexsidelength") : 0;
    for (std::size_t axis = 0; axis < 2; ++axis) {
      const bool is_staggered = (axis == 0) == (map_.stagger_axis == "x");
      const double side = is_staggered ? map_.hex_side : 0;
      const double slope = std::trunc((map_.tile_size[axis] - side) / 2);
      map_.cell_size[axis] = side + 2 * slope;
      cell_[axis] = is_staggered ? side + slope : map_.cell_size[axis];
    }
  }

  void read_layers(const Record& group, std::int32_t group_order, const Look& group_look) {
    for (const Record& record : group.records("layers")) {
      const auto order = static_cast<std::int32_t>(map_.layers.size());
      MapLayer& layer = map_.layers.emplace_back(read_layer(record));
      const Look look = layer.look = look_of(record, group_look);
      layer.group = group_order;
      read_cells(record, layer);
      for (const Record& object : record.records("objects")) {
        add_object(object, unproject(map_, look.offset));
      }
      read_layers(record, order, look);
    }
  }

  MapLayer read_layer(const Record& record) {
    MapLayer layer;
    properties_.describe(layer, "layer", record);
    layer.id = record.text("id");
    layer.kind = record.text("type");
    layer.cell = cell_;
    layer.tile_pivot = {0, 1};
    layer.parallax_origin = pair_of(root_, "parallaxoriginx", "parallaxoriginy");
    layer.draw_order = record.text("draworder", "topdown");
    layer.blend_mode = record.text("mode", layer.blend_mode);
    layer.image = context_.image(record, "image");
    layer.transparent = color_of(record, "transparentcolor");
    layer.repeats_x = record.flag("repeatx");
    layer.repeats_y = record.flag("repeaty");
    return layer;
  }

  void read_cells(const Record& record, MapLayer& layer) {
    PatchCutter cutter(blocks_);
    for (const Record& chunk : record.records("chunks")) {
      read_area(record, chunk, cutter);
    }
    if (record.has("data")) {
      read_area(record, record, cutter);
    }
    cutter.cut(layer);
    for (const Patch& patch : layer.patches) {
      for (const std::uint32_t cell : patch.tiles) {
        used_.try_emplace(cell & gid_bits, layer.place);
      }
    }
  }

  void read_area(const Record& layer, const Record& area, PatchCutter& cutter) {
    const Node data = area.required("data");
    if (is_blank(data)) {
      return;
    }
    const std::uint32_t width = area.count("width", root_.count("width"));
    const std::uint64_t count = std::uint64_t{width} * area.count("height", root_.count("height"));
    if (count > limits::map_cells - cell_count_) {
      throw Damage{area.location(), "this map's tile layers are past the limit of " +
                                        counted(limits::map_cells, "cell")};
    }
    const std::vector<std::uint32_t> cells =
        decode_cells(layer, data, static_cast<std::size_t>(count));
    cell_count_ += cells.size();
    const std::int64_t left = area.integer("x");
    const std::int64_t top = area.integer("y");
    for (std::uint32_t index = 0; index < cells.size(); ++index) {
      cutter.set(left + index % width, top + index / width, cells[index]);
    }
  }

  void add_object(const Record& record, Pair offset) {
    MapObject& object = map_.objects.emplace_back(objects_.read_object(record));
    object.position = {object.position[0] + offset[0], object.position[1] + offset[1]};
    object.layer = static_cast<std::int32_t>(map_.layers.size() - 1);
    used_.try_emplace(object.shape.gid & gid_bits, object.place);
    const std::int32_t number = object.number;
    if (number <= 0) {
      return;
    }
    if (const auto [first, is_new] = numbers_.emplace(number, object.place); is_new) {
      object.id = map_.ref_prefix + std::to_string(number);
    } else {
      context_.diagnostics().warning(
          Warning::repeated_id, record.location_of("id"),
          fmt::format("the number {} is used twice, so this object gets no id", number),
          {{first->second, "the first is here"}});
    }
  }

  void use_all_tiles() {
    for (const OpenTileset& tileset : tilesets_.all()) {
      for (const auto& [id, nodes] : tileset.tiles) {
        used_.try_emplace((tileset.summary.first_gid + id) & gid_bits, tileset.summary.place);
      }
    }
  }

  void read_used_tiles() {
    used_.erase(0);
    std::vector<std::pair<std::uint32_t, Location>> pending(used_.begin(), used_.end());
    std::ranges::sort(pending, {}, &std::pair<std::uint32_t, Location>::first);
    const auto stray = std::ranges::find_if(pending, [&](const auto& each) {
      const std::optional<FoundTile> found = tilesets_.find(each.first);
      const std::uint32_t count = found ? found->tileset->summary.count : 0;
      return !found || (count > 0 && found->id >= count && !found->nodes.record);
    });
    if (stray != pending.end()) {
      context_.diagnostics().warning(
          Warning::missing_tile, stray->second,
          fmt::format("tile {} is in none of the map's tilesets", stray->first));
    }
    for (std::size_t next = 0; next < pending.size(); ++next) {
      const std::optional<FoundTile> found = tilesets_.find(pending[next].first);
      if (std::optional<Tile> tile = found ? objects_.read_tile(*found) : std::nullopt) {
        for (const std::uint32_t frame : tile->frames) {
          if (used_.try_emplace(frame & gid_bits, tile->place).second) {
            pending.emplace_back(frame, tile->place);
          }
        }
        map_.tiles.push_back(std::move(*tile));
      }
    }
  }

  Context& context_;
  Record root_;
  bool has_unused_tiles_;
  PropertyReader properties_;
  Tilesets tilesets_;
  ObjectReader objects_;
  Map map_;
  Pair cell_{};
  BlockCount blocks_{root_.location()};
  std::uint64_t cell_count_ = 0;
  std::map<std::int32_t, Location> numbers_;
  /// The gids that the map uses, and where each is first used.
  tsl::robin_pg_map<std::uint32_t, Location> used_;
};

}  // namespace

Map read_map(const Placement& placement, Context& context) {
  return MapReader(placement, context).read();
}

}  // namespace worldbake::baker::editors::tiled
