#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>

#include "baker/editors/tiled/property_reader.hpp"

namespace worldbake::baker::editors::tiled {

/// The bits of a cell that hold its gid. The others say how the tile is flipped.
inline constexpr std::uint32_t gid_bits = 0x0FFF'FFFF;

/// What a tileset says about one tile.
struct TileNodes {
  std::optional<Record> record;
  PropertyNodes properties;
};

struct OpenTileset {
  Tileset summary;
  std::string path;  ///< The path is empty unless the tileset has a file of its own.
  std::string_view alignment;
  std::map<std::uint32_t, TileNodes> tiles;
};

/// A tile, whether or not its tileset says anything about it.
struct FoundTile {
  const OpenTileset* tileset = nullptr;
  std::uint32_t id = 0;
  TileNodes nodes;
};

/// The tilesets of one map.
class Tilesets {
 public:
  Tilesets(const Record& map, PropertyReader& properties, Context& context);

  /// Translates a template's `gid` into a gid of the map. The template's tileset is added to the
  /// map's if the map lacks it.
  std::uint32_t adopt(const Record& reference, std::uint32_t gid);

  std::optional<FoundTile> find(std::uint32_t gid) const;

  /// Where a tile is in its image.
  Rectangle rect_of(const FoundTile& tile) const;

  const std::deque<OpenTileset>& all() const { return tilesets_; }

 private:
  OpenTileset& add(const Record& reference, std::uint32_t first_gid);
  void read(OpenTileset& tileset, const Record& record);
  std::uint32_t next_free_gid() const;

  PropertyReader& properties_;
  Context& context_;
  std::deque<OpenTileset> tilesets_;
  std::map<std::uint32_t, const OpenTileset*> by_first_gid_;
};

/// Returns the root of a file that has to be a Tiled `type`, which is `map`, `tileset` or
/// `template`. Throws a Damage if it is not.
Record checked_as(std::string_view type, const Record& root);

}  // namespace worldbake::baker::editors::tiled
