#pragma once

#include <string_view>

#include "tests/baker/editors/support/encodings.hpp"
#include "worldbake/worldbake.hpp"

namespace worldbake::test {

/// Draws the tile layers of the loaded Tiled map `id` as a game would, from baked data alone. The
/// map's origin goes to `origin` in the picture.
Picture paint_map(const World& world, std::string_view id, int width, int height, Vec2 origin);

}  // namespace worldbake::test
