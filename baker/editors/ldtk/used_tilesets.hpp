#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>

#include "baker/editors/ldtk/project_reader.hpp"

namespace worldbake::baker::editors::ldtk {

/// Gathers the tilesets and the tiles that one level uses. The methods throw a Damage.
class UsedTilesets {
 public:
  UsedTilesets(const Definitions& definitions, Context& context)
      : definitions_(definitions), context_(context) {}

  /// Notes the tiles of a layer whose cells have been read, and gives the name of its tileset.
  std::string_view use_layer(const Record& record, const MapLayer& layer);

  /// Notes a rectangle of a tileset, as a sprite or a Tile field has it. It gives nothing if that
  /// tileset has been deleted.
  std::optional<Sprite> use_rectangle(const Record& rectangle);

  /// Notes the rectangles in the Tile fields of an entity or a level.
  void use_fields(const Record& owner);

  /// Gives a map the tilesets, and those of their tiles that have tags or data.
  void add_to(Map& map, bool has_unused_tiles) const;

 private:
  struct Used {
    Tileset tileset;
    std::set<std::uint32_t> tiles;
  };

  Used* find(std::int32_t uid);

  const Definitions& definitions_;
  Context& context_;
  std::map<std::int32_t, Used> used_;
};

}  // namespace worldbake::baker::editors::ldtk
