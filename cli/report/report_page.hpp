#pragma once

#include <string>

#include "cli/baked/baked_folder.hpp"

namespace worldbake::cli {

/// One HTML file that holds the sources in `page/` and the whole world. The same bake always gives
/// the same text.
std::string report_page(BakedFolder& folder);

/// The page's data blocks. The block `world`, which `page/shapes.d.ts` describes, is read at once.
/// The others hold the objects in full, and are read when they are asked for.
std::string world_data(BakedFolder& folder);

}  // namespace worldbake::cli
