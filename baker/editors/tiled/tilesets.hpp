#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>

#include "baker/editors/tiled/property_reader.hpp"

namespace worldbake::baker::editors::tiled {

/// The bits of a cell that are not its flips.
inline constexpr std::uint32_t gid_bits = 0x0FFF'FFFF;

/// What a tileset says about one tile.
struct TileNodes {
  std::optional<Record> record;
  PropertyNodes properties;
};

struct OpenTileset {
  Tileset summary;
  std::string path;  ///< Empty unless it has a file of its own.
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

  /// What a template's `gid` is in the map. The template's tileset joins the map's if it has to.
  std::uint32_t adopt(const Record& reference, std::uint32_t gid);

  std::optional<FoundTile> find(std::uint32_t gid) const;

  /// Where a tile is in its image: x, y, width and height.
  std::array<double, 4> rect_of(const FoundTile& tile) const;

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

/// The image of a tileset, a tile or a layer.
ImageFile image_of(const Record& owner, Context& context);

/// The root of a file that has to be a Tiled `type`: `map`, `tileset` or `template`.
Record open_as(std::string_view type, const std::string& path, Context& context);

}  // namespace worldbake::baker::editors::tiled
