#pragma once

#include <optional>
#include <string>
#include <vector>

#include "baker/context/options.hpp"
#include "cli/baked/baked_folder.hpp"

namespace worldbake::cli {

/// A sentence for each place where two of a source's overlays change the same thing, and for each
/// ref to an object that one of them removes.
std::vector<std::string> find_overlay_clashes(BakedFolder& merged);

/// Says by how much a bake is over its budget or its GPU budget. It is empty if the bake is not.
std::string describe_excess(FileReader& reader);

/// Has a bake merge its files with `base`, if there is one, and fail if the two do not go together.
void try_overlay_on(const std::optional<std::string>& base, baker::BakeOptions& options);

}  // namespace worldbake::cli
