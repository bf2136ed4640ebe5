#pragma once

#include <cstdint>
#include <vector>

#include "cli/baked/baked_folder.hpp"

namespace worldbake::cli {

/// Every file that a bake's manifest leads to, once, with what loads together lying together.
///
/// The content comes first, level by level. Each level has what loads with it, and then its other
/// chunks, with those that are near in the world near in the list. A resource goes with the first
/// chunk that uses it. Names, which only tools read, follow. The directories and the manifest are
/// last, since nearly every edit changes those. The files of any overlays follow their base's.
std::vector<ListedFile> list_files(BakedFolder& folder);

/// The files of `later` that a player who has `earlier` lacks, in the same order. Neither may have
/// overlays.
std::vector<ListedFile> list_new_files(BakedFolder& earlier, BakedFolder& later);

}  // namespace worldbake::cli
