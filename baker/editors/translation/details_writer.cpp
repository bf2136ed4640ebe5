#include "baker/editors/translation/details_writer.hpp"

#include <map>

namespace worldbake::baker::editors {
namespace {

void find_files(const Property& property, const std::string& name,
                std::map<std::string, const Property*>& files) {
  if (property.kind == PropertyKind::file && property.is_set) {
    files.emplace(name, &property);
  }
  for (std::size_t index = 0; index < property.members.size(); ++index) {
    const Property& member = property.members[index];
    find_files(member,
               property.kind == PropertyKind::record ? fmt::format("{}.{}", name, member.name)
                                                     : fmt::format("{}.{}", name, index),
               files);
  }
}

}  // namespace

void DetailsWriter::write_files(const Thing& thing) {
  std::map<std::string, const Property*> files;
  for (const Property& property : thing.properties) {
    find_files(property, std::string(property.name), files);
  }
  out_.key("files").mapping([&] {
    for (const auto& [name, file] : files) {
      if (const auto path = context_.find_or_warn(file->text, file->place, FileUse::other,
                                                  "this file is left out")) {
        out_.at(file->place).key(name).scalar('/' + *path);
      }
    }
  });
  out_.at(thing.place);
}

void DetailsWriter::write(const Map& map, Pair corner) {
  out_.at(map.place).key("wb.MapDetails").mapping([&] {
    out_.entry("corner", corner);
    out_.entry("cell_size", map.cell_size);
    out_.entry("hex_side", map.hex_side);
    out_.entry("image_offset", map.image_offset);
    out_.entry("image_scale", map.image_scale);
    out_.entry("image_rect", map.image_rect);
    out_.entry("iid", map.iid);
    out_.entry("project_properties", map.project_properties);
    out_.key("neighbours").sequence([&] {
      for (const Neighbour& each : map.neighbours) {
        out_.mapping([&] {
          out_.entry("map", each.map);
          out_.entry("direction", each.direction);
        });
      }
    });
  });
}

void DetailsWriter::write(const MapLayer& layer) {
  out_.at(layer.place).key("wb.LayerDetails").mapping([&] {
    out_.entry("id", layer.id);
    out_.entry("kind", layer.kind);
    out_.entry("group", layer.group);
    out_.entry("offset", layer.look.offset);
    out_.entry("parallax_origin", layer.parallax_origin);
    out_.entry("scale", layer.scale);
    out_.entry("tile_pivot", layer.tile_pivot);
    out_.entry("draw_order", layer.draw_order);
    out_.entry("blend_mode", layer.blend_mode);
    out_.entry("transparent", layer.transparent);
    out_.key("values").sequence([&] {
      for (const GridValue& each : layer.values) {
        out_.mapping([&] {
          out_.entry("value", each.value);
          out_.entry("name", each.name);
          out_.entry("color", each.color);
          out_.entry("group", each.group);
        });
      }
    });
    write_files(layer);
  });
}

void DetailsWriter::write(const Tileset& tileset) {
  out_.at(tileset.place).key("wb.TilesetDetails").mapping([&] {
    out_.entry("uid", tileset.uid);
    out_.entry("tags", tileset.tags);
    out_.entry("render_size", tileset.render_size);
    out_.entry("fill_mode", tileset.fill_mode);
    write_files(tileset);
  });
}

void DetailsWriter::write(const Tile& tile) {
  out_.at(tile.place).key("wb.TileDetails").mapping([&] {
    out_.entry("tileset", tile.tileset);
    out_.entry("tags", tile.tags);
    out_.entry("data", tile.data);
    out_.entry("shapes_properties", tile.shapes_properties);
    out_.key("shapes").sequence([&] {
      for (const MapObject& shape : tile.shapes) {
        write_shape(shape);
      }
    });
    write_files(tile);
  });
}

void DetailsWriter::write_shape(const MapObject& shape) {
  out_.at(shape.place).mapping([&] {
    out_.entry("id", shape.number);
    out_.entry("name", shape.name);
    out_.entry("class", shape.class_name);
    out_.entry("properties", shape.properties);
    out_.entry("rotation", shape.rotation);
    out_.entry("visible", shape.is_visible);
    out_.entry("opacity", shape.opacity);
    if (shape.text_style) {
      write_style("text", *shape.text_style);
    }
    write_files(shape);
  });
}

void DetailsWriter::write_style(std::string_view key, const TextStyle& style) {
  out_.key(key).mapping([&] {
    out_.entry("font", style.font);
    out_.entry("size", style.size);
    out_.entry("color", style.color);
    out_.entry("wrap", style.wraps);
    out_.entry("bold", style.is_bold);
    out_.entry("italic", style.is_italic);
    out_.entry("underline", style.is_underlined);
    out_.entry("strikeout", style.is_struck_out);
    out_.entry("kerning", style.has_kerning);
    out_.entry("align_x", style.align_x);
    out_.entry("align_y", style.align_y);
  });
}

void DetailsWriter::write(const MapObject& object, std::size_t order) {
  out_.at(object.place).key("wb.ObjectDetails").mapping([&] {
    out_.entry("order", order);
    out_.entry("opacity", object.opacity);
  });
  if (object.text_style) {
    write_style("wb.Text", *object.text_style);
  }
  if (object.sprite) {
    out_.key("wb.Sprite").mapping([&] {
      out_.entry("tileset", object.sprite->tileset);
      out_.entry("rect", object.sprite->rect);
      out_.entry("fit", object.sprite->fit);
      out_.entry("borders", object.sprite->borders);
      out_.entry("image", object.sprite->image);
    });
  }
}

}  // namespace worldbake::baker::editors
