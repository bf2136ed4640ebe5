#pragma once

#include <deque>

#include "cli/baked/baked_folder.hpp"
#include "cli/baked/pack_reader.hpp"
#include "cli/packing/pack_writer.hpp"

// What goes into a pack. The results read from the arguments, which must outlive them.
namespace worldbake::cli {

/// All of a bake or, if there is an `earlier` one, a patch from that to it.
PackContents contents_of_bake(BakedFolder& folder, BakedFolder* earlier);

/// One patch that does what several do in turn. Without their base it cannot tell which files the
/// later ones have made useless, so it keeps all but the manifests.
PackContents contents_of_patches(const std::deque<PackReader>& patches);

}  // namespace worldbake::cli
