#include <algorithm>

#include "baker/base/support/limits.hpp"
#include "baker/editors/content/projection.hpp"
#include "baker/editors/translation/details_writer.hpp"
#include "baker/editors/translation/translate.hpp"

namespace worldbake::baker::editors {
namespace {

/// A map's chunk is wanted within this distance of the map.
constexpr double region_margin = 256;

/// With this margin, a source that reaches the next depth has let go of the last.
constexpr double depth_margin = 0.25;

Pair operator+(Pair one, Pair other) {
  return {one[0] + other[0], one[1] + other[1]};
}

struct Bounds {
  Pair least{};
  Pair most{};

  void add(Pair point) {
    least = {std::min(least[0], point[0]), std::min(least[1], point[1])};
    most = {std::max(most[0], point[0]), std::max(most[1], point[1])};
  }
};

Bounds bounds_of(const Map& map) {
  Bounds bounds;
  bounds.add(map.size);
  for (const MapLayer& layer : map.layers) {
    for (const Patch& patch : layer.patches) {
      const Pair corner = unproject(map, layer.look.offset) + patch.position;
      bounds.add(corner);
      bounds.add(corner + Pair{patch.width * layer.cell[0], patch.height * layer.cell[1]});
    }
  }
  for (const MapObject& object : map.objects) {
    bounds.add(object.position);
  }
  return bounds;
}

/// In an LDtk world that has several depths, a source's height says which it is on. Half way
/// between two, it wants both. The outermost depths take all the heights past them.
std::optional<Pair> heights_for(const Map& map, const EditorLevel& level) {
  const auto has_depth = [&](auto compare) {
    return std::ranges::any_of(
        level.maps, [&](const Placement& other) { return compare(other.map->depth, map.depth); });
  };
  const bool has_lower = has_depth(std::less());
  const bool has_higher = has_depth(std::greater());
  if (!has_lower && !has_higher) {
    return std::nullopt;
  }
  return Pair{has_lower ? map.depth - 0.5 : -baker::limits::coordinate,
              has_higher ? map.depth + 0.5 : baker::limits::coordinate};
}

class MapWriter {
 public:
  MapWriter(DocumentWriter& out, const EditorLevel& level, const Placement& placement,
            const Translation& translation)
      : out_(out),
        map_(*placement.map),
        corner_(placement.origin),
        origin_(level.is_streamed ? ground_origin(map_, corner_) : corner_),
        up_(translation.up),
        fields_(out, translation, level.name, map_.ref_prefix),
        details_(out, translation.context) {}

  /// Writes the map's own object, and its layers, tilesets and tiles.
  void write_description() {
    write_map_object();
    for (std::size_t order = 0; order < map_.layers.size(); ++order) {
      write_layer(map_.layers[order], order);
    }
    for (const Tileset& tileset : map_.tilesets) {
      write_tileset(tileset);
    }
    for (const Tile& tile : map_.tiles) {
      write_tile(tile);
    }
  }

  /// Writes the map's patches and objects.
  void write_contents() {
    for (std::size_t order = 0; order < map_.layers.size(); ++order) {
      for (const Patch& patch : map_.layers[order].patches) {
        write_patch(patch, map_.layers[order], order);
      }
    }
    std::vector<std::size_t> counts(map_.layers.size());
    for (const MapObject& object : map_.objects) {
      write_object(object, counts[static_cast<std::size_t>(object.layer)]++);
    }
  }

  // A polygon, unlike a box, has no top or bottom. `heights` are those of a source that wants the
  // map, if that matters.
  void write_region(const Corners& corners, std::optional<Pair> heights) {
    const Pair least = corners[0];
    const Pair most = corners[1];
    if (heights) {
      out_.key("box").mapping([&] {
        out_.entry("min", in_space(least, (*heights)[0]));
        out_.entry("max", in_space(most, (*heights)[1]));
      });
      out_.entry("unload_margin", depth_margin);
    } else {
      out_.entry("polygon",
                 std::array{least, Pair{most[0], least[1]}, most, Pair{least[0], most[1]}});
    }
    out_.entry("load", map_.id);
  }

 private:
  Vector in_space(Pair ground, double height) const {
    const auto [x, y] = ground;
    return up_ == Up::z ? Vector{x, y, height} : Vector{x, height, y};
  }

  void write_position(Pair in_map) { out_.entry("position", in_space(origin_ + in_map, 0)); }

  template <class WriteFields>
  void write_built_in(std::string_view type, Pair position, const WriteFields& write_fields) {
    out_.entry("type", type);
    write_position(position);
    out_.key("fields").mapping([&] {
      out_.entry("map", map_.id);
      write_fields();
    });
  }

  /// Writes a layer, a tileset or a tile.
  template <class Part, class WriteFields>
  void write_part(std::string_view type, const Part& part, Pair position,
                  const WriteFields& write_fields) {
    out_.at(part.place).mapping([&] {
      write_built_in(type, position, [&] {
        out_.entry("name", part.name);
        out_.entry("class", part.class_name);
        out_.entry("properties", part.properties);
        write_fields();
        out_.entry("image", part.image);
      });
      out_.key("components").mapping([&] { details_.write(part); });
    });
  }

  void write_map_object() {
    out_.at(map_.place).mapping([&] {
      fields_.write(map_);
      write_position({});
      out_.key("components").mapping([&] {
        out_.key("wb.Map").mapping([&] {
          out_.entry("orientation", map_.orientation);
          out_.entry("render_order", map_.render_order);
          out_.entry("stagger_axis", map_.stagger_axis);
          out_.entry("stagger_index", map_.stagger_index);
          out_.entry("size", map_.size);
          out_.entry("tile_size", map_.tile_size);
          out_.entry("skew", map_.skew);
          out_.entry("depth", map_.depth);
          out_.entry("background", map_.background);
          out_.entry("image", map_.image);
        });
        details_.write(map_, corner_);
      });
    });
  }

  void write_layer(const MapLayer& layer, std::size_t order) {
    write_part("wb.Layer", layer, unproject(map_, layer.look.offset), [&] {
      out_.entry("order", order);
      out_.entry("visible", layer.look.is_visible);
      out_.entry("opacity", layer.look.opacity);
      out_.entry("tint", layer.look.tint);
      out_.entry("parallax", layer.look.parallax);
      out_.entry("repeat_x", layer.repeats_x);
      out_.entry("repeat_y", layer.repeats_y);
      out_.entry("tileset", layer.tileset);
    });
  }

  void write_tileset(const Tileset& tileset) {
    write_part("wb.Tileset", tileset, {}, [&] {
      out_.entry("first_gid", tileset.first_gid);
      out_.entry("count", tileset.count);
      out_.entry("columns", tileset.columns);
      out_.entry("margin", tileset.margin);
      out_.entry("spacing", tileset.spacing);
      out_.entry("tile_size", tileset.tile_size);
      out_.entry("offset", tileset.offset);
      out_.entry("transparent", tileset.transparent);
    });
  }

  void write_tile(const Tile& tile) {
    write_part("wb.Tile", tile, {}, [&] {
      out_.entry("gid", tile.gid);
      out_.entry("frames", tile.frames);
      out_.entry("frame_ms", tile.frame_ms);
      out_.key("shapes").sequence([&] {
        for (const MapObject& each : tile.shapes) {
          out_.value(each.shape);
        }
      });
      out_.entry("rect", tile.rect);
    });
  }

  void write_patch(const Patch& patch, const MapLayer& layer, std::size_t order) {
    const auto write_fields = [&] {
      out_.entry("layer", order);
      out_.entry("column", patch.column);
      out_.entry("row", patch.row);
      out_.entry("width", patch.width);
      out_.entry("height", patch.height);
      out_.entry("cell", layer.cell);
      out_.entry("tiles", patch.tiles);
      out_.entry("stack", patch.stack);
      out_.entry("opacity", patch.opacity);
      out_.entry("int_grid", patch.is_int_grid);
    };
    out_.at(layer.place).mapping([&] {
      write_built_in("wb.TilePatch", unproject(map_, layer.look.offset) + patch.position,
                     write_fields);
    });
  }

  void write_object(const MapObject& object, std::size_t order) {
    out_.at(object.place).mapping([&] {
      fields_.write(object);
      write_position(object.position);
      if (object.rotation != 0) {  // A right-handed turn about y takes x away from z.
        out_.entry("rotation", up_ == Up::z ? object.rotation : -object.rotation);
      }
      out_.entry("tags", object.tags);
      out_.key("components").mapping([&] {
        out_.entry("wb.Shape", object.shape);
        out_.key("wb.Source").mapping([&] {
          out_.entry("map", map_.id);
          out_.entry("name", object.name);
          out_.entry("layer", object.layer);
          out_.entry("visible", object.is_visible);
        });
        details_.write(object, order);
      });
    });
  }

  DocumentWriter& out_;
  const Map& map_;
  Pair corner_;
  Pair origin_;
  Up up_;
  FieldWriter fields_;
  DetailsWriter details_;
};

}  // namespace

Corners region_of(const Placement& placement) {
  const Bounds bounds = bounds_of(*placement.map);
  const Pair origin = ground_origin(*placement.map, placement.origin);
  return {origin + bounds.least + Pair{-region_margin, -region_margin},
          origin + bounds.most + Pair{region_margin, region_margin}};
}

void write_map(DocumentWriter& out, const EditorLevel& level, const Placement& placement,
               bool has_region, const Translation& translation) {
  MapWriter writer(out, level, placement, translation);
  const std::string& name = placement.map->id;
  const bool has_objects = placement.work->skipped() == nullptr;
  out.key("chunks").mapping([&] {
    out.at(placement.place).key(level.is_streamed ? name : "map").mapping([&] {
      out.key("objects").sequence([&] {
        if (has_objects) {
          writer.write_description();
        }
        if (has_objects && level.is_streamed) {
          writer.write_contents();
        }
      });
    });
  });
  out.at(placement.place);
  if (has_objects && !level.is_streamed) {
    out.key("objects").sequence([&] { writer.write_contents(); });
  } else if (level.is_streamed && has_region) {
    out.key("regions").mapping([&] {
      out.key(name).mapping([&] {
        writer.write_region(placement.work->regions.at(level.name),
                            heights_for(*placement.map, level));
      });
    });
  }
}

}  // namespace worldbake::baker::editors
