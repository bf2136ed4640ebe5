#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "baker/editors/content/patch_cutter.hpp"
#include "baker/editors/content/property.hpp"
#include "baker/editors/reading/context.hpp"
#include "baker/input/json/record.hpp"

namespace worldbake::baker::editors::ldtk {

/// Reads a level for each of the project's worlds. The levels' maps are still to be read. Throws a
/// Damage.
std::vector<EditorLevel> read_project(const std::string& path, Context& context);

struct TilesetDefinition {
  Record record;
  std::map<std::uint32_t, Tile> tiles;  ///< Those that have tags or data, by their numbers.
};

/// What an LDtk level needs from its project. The numbers are each thing's `uid`.
struct Definitions {
  double grid_size = 0;
  std::map<std::int32_t, Record> layers;
  std::map<std::int32_t, Record> entities;
  std::map<std::int32_t, TilesetDefinition> tilesets;
  std::map<std::string_view, std::string> level_names;  ///< The key is a level's iid.
};

/// Reads one LDtk level as a map. Throws a Damage.
Map read_level(const Record& level, const Definitions& definitions, bool has_unused_tiles,
               Context& context);

/// Reads the fields of an entity or a level. Throws a Damage.
Properties read_fields(const Record& owner);

/// Gives `layer` its cell size, and the patches of its tiles and its IntGrid. Throws a Damage.
void read_cells(const Record& record, MapLayer& layer, BlockCount& blocks);

}  // namespace worldbake::baker::editors::ldtk
