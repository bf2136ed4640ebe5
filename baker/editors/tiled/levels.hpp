#pragma once

#include <string>

#include "baker/editors/reading/context.hpp"

// The level that a Tiled file gives, with its maps still to be read. Each throws a Damage.
namespace worldbake::baker::editors::tiled {

EditorLevel read_lone_map(const std::string& path, Context& context);

EditorLevel read_world(const std::string& path, Context& context);

}  // namespace worldbake::baker::editors::tiled
