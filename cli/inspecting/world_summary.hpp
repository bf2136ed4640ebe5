#pragma once

#include "cli/baked/baked_folder.hpp"
#include "cli/printing/summary.hpp"

namespace worldbake::cli {

/// What a baked world holds, and where its bytes go by level, type, chunk and resource.
Summary summarise_world(BakedFolder& folder);

}  // namespace worldbake::cli
