#include "tests/baker/editors/support/map_painter.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "worldbake/texture.hpp"

namespace worldbake::test {
namespace {

constexpr std::uint32_t flips_x = 1U << 31U;
constexpr std::uint32_t flips_y = 1U << 30U;
constexpr std::uint32_t flips_diagonally = 1U << 29U;
constexpr std::uint32_t gid_bits = (1U << 28U) - 1;

int number(Value value) {
  return static_cast<int>(value.as_int().value());
}

/// One cell, at the bottom left corner that its tile is drawn from.
struct Stamp {
  float x;
  float y;
  std::uint32_t value;
};

class Painter {
 public:
  Painter(const World& world, std::string_view id, Picture& picture, Vec2 origin)
      : world_(world),
        map_(world.find(id).component("wb.Map")),
        details_(world.find(id).component("wb.MapDetails")),
        picture_(picture),
        origin_(origin) {
    for (const Object object : world.objects()) {
      if (object.is("wb.Layer")) {
        layers_.emplace(number(object["order"]), object);
      } else if (object.is("wb.Tileset")) {
        tilesets_.emplace(number(object["first_gid"]), object);
      } else if (object.is("wb.Tile")) {
        tiles_.emplace(number(object["gid"]), object);
      }
    }
  }

  void paint() {
    for (const auto& [order, layer] : layers_) {
      for (const Stamp& stamp : layer["visible"].as_bool().value() ? stamps_of(layer) : Stamps()) {
        paint_tile(stamp, layer);
      }
    }
  }

 private:
  using Stamps = std::vector<Stamp>;

  Stamps stamps_of(const Object& layer) const {
    Stamps stamps;
    for (const Object patch : world_.objects()) {
      if (patch.is("wb.TilePatch") && number(patch["layer"]) == number(layer["order"])) {
        add_stamps(patch, layer, stamps);
      }
    }
    const std::string_view order = map_["render_order"].as_string().value();
    std::ranges::sort(stamps, {}, [&](const Stamp& stamp) {
      return std::pair(order.ends_with("up") ? -stamp.y : stamp.y,
                       order.starts_with("left") ? -stamp.x : stamp.x);
    });
    return stamps;
  }

  void add_stamps(const Object& patch, const Object& layer, Stamps& stamps) const {
    const Vec2 cell = patch["cell"].as_vec2().value();
    const Vec2 offset = layer.component("wb.LayerDetails")["offset"].as_vec2().value();
    const Vec2 start{static_cast<float>(patch.position().x - layer.position().x),
                     static_cast<float>(patch.position().y - layer.position().y)};
    const int width = number(patch["width"]);
    for (int index = 0; index < width * number(patch["height"]); ++index) {
      const auto value = patch["tiles"].at(static_cast<std::size_t>(index)).as_uint().value();
      const int across = index % width;
      const int down = index / width;
      const Vec2 corner = project({start.x + static_cast<float>(across) * cell.x,
                                   start.y + static_cast<float>(down) * cell.y},
                                  number(patch["column"]) + across, number(patch["row"]) + down);
      if (value != 0) {
        stamps.push_back({origin_.x + offset.x + corner.x, origin_.y + offset.y + corner.y,
                          static_cast<std::uint32_t>(value)});
      }
    }
  }

  /// From a cell's ground coordinates to its bottom left corner on the screen.
  Vec2 project(Vec2 ground, int column, int row) const {
    const Vec2 tile = details_["cell_size"].as_vec2().value();
    if (map_["orientation"].as_string() == "isometric") {
      const float left = map_["size"].as_vec2().value().y - tile.y;
      return {(left + ground.x - ground.y) * tile.x / tile.y / 2,
              (ground.x + ground.y) / 2 + tile.y};
    }
    const int shifted = map_["stagger_index"].as_string() == "odd" ? 1 : 0;
    const std::string_view axis = map_["stagger_axis"].as_string().value();
    return {ground.x + (axis == "y" && (row & 1) == shifted ? tile.x / 2 : 0),
            ground.y + tile.y + (axis == "x" && (column & 1) == shifted ? tile.y / 2 : 0)};
  }

  /// The image that a tile is in, and where.
  std::pair<Mip, Vec4> find_image(int gid, const Object& tileset) const {
    const auto mip_of = [&](Value image) {
      return Texture::view(world_.resource(image.as_id().value(), ResourceKind::texture))->mip(0);
    };
    if (const auto tile = tiles_.find(gid); tile != tiles_.end()) {
      const Value own = tile->second["image"];
      return {mip_of(own ? own : tileset["image"]), tile->second["rect"].as_vec4().value()};
    }
    const auto [row, column] =
        std::div(gid - number(tileset["first_gid"]), number(tileset["columns"]));
    const Vec2 size = tileset["tile_size"].as_vec2().value();
    const auto start = [&](int index, float side) {
      return static_cast<float>(number(tileset["margin"]) +
                                index * (static_cast<int>(side) + number(tileset["spacing"])));
    };
    return {mip_of(tileset["image"]), {start(column, size.x), start(row, size.y), size.x, size.y}};
  }

  void paint_tile(const Stamp& stamp, const Object& layer) {
    const auto gid = static_cast<int>(stamp.value & gid_bits);
    const Object& tileset = std::prev(tilesets_.upper_bound(gid))->second;
    const auto [image, rect] = find_image(gid, tileset);
    const bool is_turned = (stamp.value & flips_diagonally) != 0;
    const auto width = static_cast<int>(is_turned ? rect.w : rect.z);
    const auto height = static_cast<int>(is_turned ? rect.z : rect.w);
    const Vec2 offset = tileset["offset"].as_vec2().value();
    const std::optional<Color> key = tileset["transparent"].as_color();
    const Color tint = layer["tint"].as_color().value();
    const double opacity = layer["opacity"].as_double().value();
    for (int index = 0; index < width * height; ++index) {
      const auto [y, x] = std::div(index, width);
      int u = (stamp.value & flips_x) != 0 ? width - 1 - x : x;
      int v = (stamp.value & flips_y) != 0 ? height - 1 - y : y;
      if (is_turned) {
        std::swap(u, v);
      }
      const auto* row = reinterpret_cast<const Color*>(image.bytes.data()) +
                        image.width * static_cast<std::size_t>(static_cast<int>(rect.y) + v);
      if (const Color color = row[static_cast<int>(rect.x) + u]; color.a != 0 && color != key) {
        blend(static_cast<int>(stamp.x + offset.x) + x,
              static_cast<int>(stamp.y + offset.y) - height + y, color, tint, opacity);
      }
    }
  }

  void blend(int x, int y, Color color, Color tint, double alpha) {
    if (x < 0 || y < 0 || x >= picture_.width || y >= picture_.height) {
      return;
    }
    const int index = y * picture_.width + x;
    Color& pixel = picture_.pixels[static_cast<std::size_t>(index)];
    const double below = pixel.a / 255.0 * (1 - alpha);
    for (const auto channel : {&Color::r, &Color::g, &Color::b}) {
      const double tinted = color.*channel * (tint.*channel / 255.0);
      pixel.*channel = static_cast<std::uint8_t>(
          std::lround((tinted * alpha + pixel.*channel * below) / (alpha + below)));
    }
    pixel.a = static_cast<std::uint8_t>(std::lround((alpha + below) * 255));
  }

  const World& world_;
  Value map_;
  Value details_;
  Picture& picture_;
  Vec2 origin_;
  std::map<int, Object> layers_;
  std::map<int, Object> tilesets_;
  std::map<int, Object> tiles_;
};

}  // namespace

Picture paint_map(const World& world, std::string_view id, int width, int height, Vec2 origin) {
  Picture picture{width, height,
                  std::vector(static_cast<std::size_t>(width * height), Color{0, 0, 0, 0})};
  Painter(world, id, picture, origin).paint();
  return picture;
}

}  // namespace worldbake::test
