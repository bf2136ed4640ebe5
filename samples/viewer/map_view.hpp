#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "screen.hpp"
#include "viewer_world.hpp"

namespace sample {

/// One loaded Tiled map or LDtk level, indexed for drawing. It holds views of the world, so it is
/// made anew whenever a chunk comes or goes.
class MapView {
 public:
  /// Every loaded map, the deepest first.
  static std::vector<MapView> all_in(const worldbake::World& world);

  /// Between the level's ground and the picture. The two differ only in an isometric map.
  Point project(Point ground) const;
  Point unproject_step(Point step) const;

  /// `camera` is the screen's top left corner in the picture.
  void draw(Screen& screen, Point camera, std::uint32_t milliseconds) const;
  void draw_outlines(Screen& screen, Point camera) const;

 private:
  struct Layer {
    worldbake::Typed<game::wb_Layer> layer;
    std::vector<worldbake::Typed<game::wb_TilePatch>> patches;
    std::vector<worldbake::Object> objects;
  };

  /// A tile to draw.
  struct Stamp {
    Point foot;  ///< Its bottom left corner on the screen.
    std::uint32_t value = 0;
    double opacity = 1;
    Point size{};  ///< Zero for the tile's own.
    double degrees = 0;
    bool is_plain = false;  ///< A cell of an LDtk IntGrid, which is only coloured.
  };

  MapView(const worldbake::World& world, const worldbake::Object& map);

  Point ground_of(const worldbake::Object& object) const;
  bool is_isometric() const { return map_->orientation == "isometric"; }
  Point foot_of_cell(const Layer& layer, const worldbake::Typed<game::wb_TilePatch>& patch,
                     int across, int down) const;
  std::vector<Stamp> stamps_of(const Layer& layer, Point camera) const;
  void draw_stamp(Screen& screen, const game::wb_Layer& layer, const Stamp& stamp,
                  std::uint32_t milliseconds) const;
  const game::wb_Tileset* tileset_of(const game::wb_Layer& layer, std::uint32_t gid) const;
  std::uint32_t frame_of(std::uint32_t gid, std::uint32_t milliseconds) const;

  const worldbake::World* world_;
  const game::wb_Map* map_;
  Point origin_;
  std::map<int, Layer> layers_;  ///< By their order.
  std::vector<const game::wb_Tileset*> tilesets_;
  std::map<std::uint32_t, const game::wb_Tile*> tiles_;
};

/// A light colour of its own for each number.
Color color_for(std::uint64_t number, std::uint8_t alpha = 255);

/// A position on the ground, whichever axis is up.
Point ground_of(const worldbake::World& world, const worldbake::Position& position);

}  // namespace sample
