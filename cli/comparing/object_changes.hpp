#pragma once

#include "cli/comparing/bake.hpp"
#include "cli/comparing/difference.hpp"

namespace worldbake::cli {

/// Fills in the objects, prefabs and scenery of `difference`. Gives the names that either bake has
/// for all that differs; they last as long as the bakes. `detailed_count` is as for
/// `compare_bakes`.
Names compare_objects(Bake& before, Bake& after, std::size_t detailed_count,
                      Difference& difference);

}  // namespace worldbake::cli
