#pragma once

#include <string>

#include "cli/baked/baked_folder.hpp"

namespace worldbake::cli {

/// One HTML file that holds the sources in `page/` and the whole world. The same bake always gives
/// the same text.
std::string report_page(BakedFolder& folder);

}  // namespace worldbake::cli
