#pragma once

#include <vector>

#include "cli/comparing/bake.hpp"
#include "cli/comparing/difference.hpp"

namespace worldbake::cli {

/// What some save of one bake would lose if it were restored in the other, sorted. It finds where
/// each saved field goes with the code that restores saves.
std::vector<SaveBreak> find_save_breaks(Bake& before, const Bake& after, Names& names);

}  // namespace worldbake::cli
