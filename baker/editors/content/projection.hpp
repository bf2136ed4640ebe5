#pragma once

// An isometric or oblique map is baked unprojected, on the *ground*. Tiled gives its objects in
// those terms, but gives the offsets of layers and the places of maps in pixels of the picture.

#include "baker/editors/content/content.hpp"

namespace worldbake::baker::editors {

/// The step on a map's ground that looks like this step in its picture.
Pair unproject(const Map& map, Pair step);

/// Where a map's ground starts, if a world has the top left corner of its picture at `corner`.
Pair ground_origin(const Map& map, Pair corner);

}  // namespace worldbake::baker::editors
