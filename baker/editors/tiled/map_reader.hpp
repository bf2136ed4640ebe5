#pragma once

#include <string>

#include "baker/editors/reading/context.hpp"

namespace worldbake::baker::editors::tiled {

/// Reads a map, in XML or JSON, with its tilesets, templates and project. Throws a Damage.
Map read_map(const std::string& path, Context& context);

}  // namespace worldbake::baker::editors::tiled
