#pragma once

#include <string>
#include <vector>

#include "baker/editors/reading/context.hpp"

namespace worldbake::baker::editors::ldtk {

/// A level for each of the project's worlds, with its maps still to be read. Throws a Damage.
std::vector<EditorLevel> read_project(const std::string& path, Context& context);

}  // namespace worldbake::baker::editors::ldtk
