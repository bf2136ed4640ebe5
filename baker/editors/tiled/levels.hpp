#pragma once

#include <string>

#include "baker/editors/reading/context.hpp"

// The level that a Tiled file gives, with its maps still to be read. Each throws a Damage.
namespace worldbake::baker::editors::tiled {

Level read_lone_map(const std::string& path, Context& context);

Level read_world(const std::string& path, Context& context);

}  // namespace worldbake::baker::editors::tiled
