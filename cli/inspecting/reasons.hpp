#pragma once

#include <string>
#include <vector>

#include "cli/baked/baked_folder.hpp"

namespace worldbake::cli {

/// A line of a tree, which explains the nearest line above it that is less deep.
struct Reason {
  std::size_t depth = 0;
  std::string text;
};

/// Why each resource, chunk or prefab of that name is loaded, in each level that has it: a tree for
/// each, of at most `most_lines` and a last one that says so. `level:name` means one level's. If
/// there is none, it is a BadInput.
std::vector<Reason> explain_loading(BakedFolder& folder, const std::string& name,
                                    std::size_t most_lines);

}  // namespace worldbake::cli
