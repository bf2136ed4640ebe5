#pragma once

#include <map>
#include <string_view>

#include "baker/editors/reading/context.hpp"

namespace worldbake::baker::editors::tiled {

/// The classes and enums of a Tiled project, by name.
using CustomTypes = std::map<std::string_view, Record>;

/// Those of the nearest project in or above the folder of the `map`. None if there is no project.
CustomTypes read_custom_types(Location map, Context& context);

}  // namespace worldbake::baker::editors::tiled
