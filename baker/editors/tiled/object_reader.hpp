#pragma once

#include <cstdint>
#include <vector>

#include "baker/editors/tiled/tilesets.hpp"

namespace worldbake::baker::editors::tiled {

/// Reads the objects and the tiles of one map, with their templates filled in.
class ObjectReader {
 public:
  ObjectReader(Tilesets& tilesets, PropertyReader& properties, bool is_isometric, Context& context)
      : tilesets_(tilesets),
        properties_(properties),
        is_isometric_(is_isometric),
        context_(context) {}

  /// Reads all of an object except its id and its layer.
  MapObject read_object(const Record& record);

  /// Gives nothing for a tile that is only a picture in its tileset's image, and has no data of its
  /// own.
  std::optional<Tile> read_tile(const FoundTile& found);

 private:
  struct Sources;

  Sources sources_of(const Record& record) const;
  MapObject read_outline(const Sources& sources);
  void read_class_and_properties(const Sources& sources, const TileNodes& tile, MapObject& object);
  std::uint32_t read_gid(const Sources& sources);
  void read_shape(const Sources& sources, MapObject& object);
  void fit_to_tile(Shape& shape, const std::optional<FoundTile>& tile) const;
  void read_tile_shapes(const Record& group, Tile& tile);

  Tilesets& tilesets_;
  PropertyReader& properties_;
  bool is_isometric_;
  Context& context_;
};

}  // namespace worldbake::baker::editors::tiled
