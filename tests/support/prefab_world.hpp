#pragma once

#include <string>
#include <string_view>

namespace worldbake::test {

/// The root of a world whose prefabs, `p0` and so on, have values of every shape. Its cells are 10
/// units square.
std::string prefab_library(std::string_view settings, int prefab_count = 12);

/// A document that puts each of those prefabs in a cell, along x, as `oCELL_PREFAB`. Some of the
/// objects override values, and some are scenery.
std::string cell_of_prefabs(int cell, int prefab_count = 12);

/// Both, for so many cells, in one file.
std::string prefab_world(std::string_view settings, int cell_count, int prefab_count = 12);

}  // namespace worldbake::test
