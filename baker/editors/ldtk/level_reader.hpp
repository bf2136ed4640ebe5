#pragma once

#include <cstdint>
#include <map>

#include "baker/editors/reading/context.hpp"

namespace worldbake::baker::editors::ldtk {

/// What levels need from their project. Layers and tilesets are by `uid`.
struct Definitions {
  double grid_size = 0;
  std::map<std::int32_t, Record> layers;
  std::map<std::int32_t, Record> tilesets;
};

/// Throws a Damage.
Map read_level(const Record& level, const Definitions& definitions, Context& context);

}  // namespace worldbake::baker::editors::ldtk
