#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "screen.hpp"
#include "viewer_world.hpp"

namespace sample {

inline constexpr std::uint32_t flips_x = 1U << 31U;
inline constexpr std::uint32_t flips_y = 1U << 30U;
inline constexpr std::uint32_t flips_diagonally = 1U << 29U;
inline constexpr std::uint32_t gid_bits = (1U << 28U) - 1;

/// One loaded Tiled map or LDtk level, indexed for drawing. It holds views of the world, so it is
/// made anew whenever a chunk comes or goes.
///
/// A bake of format version 1 has none of the `Details` components, so they are all optional here.
class MapView {
 public:
  /// Every loaded map, the deepest first.
  static std::vector<MapView> all_in(const worldbake::World& world);

  /// Between the level's ground and the picture. They differ in isometric and oblique maps.
  Point project(Point ground) const;
  Point unproject_step(Point step) const;

  /// `camera` is the screen's top left corner in the picture.
  void draw(Screen& screen, Point camera, std::uint32_t milliseconds) const;
  void draw_outlines(Screen& screen, Point camera) const;

 private:
  struct Layer {
    worldbake::Typed<game::wb_Layer> layer;
    const game::wb_LayerDetails* details = nullptr;
    std::vector<worldbake::Typed<game::wb_TilePatch>> patches;
    std::vector<worldbake::Object> objects;  ///< From back to front.
  };

  /// How a layer lies on the screen, once its parallax is taken in.
  struct Lens {
    Point shift;
    double scale = 1;

    Point operator()(Point in_picture) const { return in_picture * scale + shift; }
    Rect operator()(Rect area) const { return {(*this)(area.corner), area.size * scale}; }
  };

  /// What a layer is drawn with in one frame.
  struct Brush {
    Screen& screen;
    const Layer& layer;
    Lens lens;
    std::uint32_t milliseconds = 0;

    Style style(double opacity) const;
  };

  /// A tile to draw.
  struct Stamp {
    Point foot;  ///< Its bottom left corner in the picture.
    Point size;  ///< That of its cell or its object.
    std::uint32_t value = 0;
    double opacity = 1;
    double degrees = 0;
    bool is_object = false;
    bool is_int_grid = false;  ///< It is only coloured.
  };

  MapView(const worldbake::World& world, const worldbake::Object& map);

  Point ground_of(const worldbake::Object& object) const;
  bool is_isometric() const { return map_->orientation == "isometric"; }
  Point project_step(Point step) const;
  Lens lens_of(const Layer& layer, Point camera) const;
  void sort_objects(Layer& layer) const;

  // tiles.cpp
  Point foot_of_cell(const worldbake::Typed<game::wb_TilePatch>& patch, int across, int down) const;
  std::vector<Stamp> cells_of(const Layer& layer, const Lens& lens) const;
  worldbake::Typed<game::wb_Tileset> tileset_of(const Layer& layer, std::uint32_t gid) const;
  std::uint32_t frame_of(std::uint32_t gid, std::uint32_t milliseconds) const;
  void draw_stamp(const Brush& brush, const Stamp& stamp) const;

  // pictures.cpp
  void draw_background(Screen& screen, Point camera) const;
  void draw_layer_image(const Brush& brush) const;
  void draw_object(const Brush& brush, const worldbake::Object& object) const;

  // outlines.cpp
  void outline_object(const Brush& brush, const worldbake::Object& object) const;
  void outline_tile(const Brush& brush, const Stamp& stamp) const;

  const worldbake::World* world_;
  const game::wb_Map* map_;
  const game::wb_MapDetails* details_;
  Point origin_;                 ///< On the ground.
  Point corner_;                 ///< In the picture.
  std::map<int, Layer> layers_;  ///< By their order.
  std::vector<worldbake::Typed<game::wb_Tileset>> tilesets_;
  std::map<std::uint32_t, worldbake::Typed<game::wb_Tile>> tiles_;
};

/// Of an `optional<resource<texture>>` field. It names nothing if the field is null.
template <class Image>
worldbake::Id id_of(const Image& image) {
  return image ? image->id : worldbake::Id();
}

/// Of an `optional<color>` field.
template <class Field>
std::optional<Color> optional_of(const Field& color) {
  return color ? std::optional(*color) : std::nullopt;
}

/// A light colour of its own for each number.
Color color_for(std::uint64_t number, std::uint8_t alpha = 255);

/// A position on the ground, whichever axis is up.
Point ground_of(const worldbake::World& world, const worldbake::Position& position);

}  // namespace sample
