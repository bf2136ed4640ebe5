#pragma once

#include <span>
#include <string>
#include <utility>

#include "baker/compile/sources.hpp"

namespace worldbake::baker {

/// A file to read, and the place that asks for it.
using Wanted = std::pair<std::string, Location>;

/// Adds an empty tree for a file.
Tree& add_tree(Sources& sources, const std::string& world_path);

/// Fills the last trees of `sources`, one for each of `wanted`, from the cache or by parsing, and
/// lists their files. False if any cannot be read.
bool read_yaml_files(std::span<const Wanted> wanted, const Skipping& skipping, Sources& sources,
                     BakeContext& context, Diagnostics& diagnostics);

}  // namespace worldbake::baker
