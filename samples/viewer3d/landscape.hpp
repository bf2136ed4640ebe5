#pragma once

#include "renderer.hpp"

namespace sample {

/// Adds what to draw for a level's terrain, its copies and its stand-ins, as far as they are in
/// view. Every place is drawn once, whichever chunks are loaded.
void add_landscape(const worldbake::Level& level, const Uploads& uploads, const View& view,
                   std::vector<Drawing>& drawings);

}  // namespace sample
