#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/report/swatches.hpp"

namespace worldbake::cli {

/// The visible tiles of a level that was drawn in Tiled or LDtk.
class TileData {
 public:
  /// Takes note of a layer, tileset, tile or patch, and passes over any other object.
  void add(const Object& object, std::uint64_t number);

  /// Writes the key `patches`, with the lowest patch first and a swatch's number for each tile.
  void write(JsonWriter& json, const BakedLevel& level, Swatches& swatches) const;

 private:
  struct Layer {
    bool is_visible = true;
    double opacity = 1;
    std::string tileset;
  };

  struct Tileset {
    std::string name;
    std::uint64_t first_gid = 0;
    std::uint64_t count = 0;
    std::uint64_t columns = 0;
    std::uint64_t spacing = 0;
    TilePicture first;
  };

  struct Map {
    std::map<std::uint64_t, Layer> layers;
    std::vector<Tileset> tilesets;
    std::map<std::uint64_t, TilePicture> own_pictures;  ///< The key is the tile's gid.

    std::optional<TilePicture> picture_of(std::uint64_t gid, const Layer& layer) const;
  };

  struct Patch {
    Id map;
    std::uint64_t object = 0;
    std::uint64_t width = 0;
    Vec2 cell;
    std::vector<std::uint32_t> tiles;
  };

  void add_patch(const Object& object, std::uint64_t number);

  std::map<Id, Map> maps_;
  /// The key is the patch's layer and stack.
  std::multimap<std::pair<std::uint64_t, std::uint64_t>, Patch> patches_;
};

}  // namespace worldbake::cli
