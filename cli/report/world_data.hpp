#pragma once

#include <string>

#include "cli/baked/baked_folder.hpp"

namespace worldbake::cli {

/// The page's data blocks: `world`, which `page/shapes.d.ts` describes and the page reads at once,
/// and the objects in full, which it reads when they are asked for.
std::string world_data(BakedFolder& folder);

}  // namespace worldbake::cli
