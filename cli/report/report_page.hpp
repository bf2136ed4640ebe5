#pragma once

#include <string>

#include "cli/baked/baked_folder.hpp"

namespace worldbake::cli {

/// One HTML file that holds the sources in `page/` and the whole world. The same bake always gives
/// the same text.
std::string report_page(BakedFolder& folder);

/// The page's data blocks: `world`, which `page/shapes.d.ts` describes and the page reads at once,
/// and the objects in full, which it reads when they are asked for.
std::string world_data(BakedFolder& folder);

}  // namespace worldbake::cli
