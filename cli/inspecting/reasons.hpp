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

/// Explains why each resource, chunk or prefab of that name is loaded, in each level that has it.
/// `level:name` asks about one level only. Each gets a tree of at most `most_lines` lines, and one
/// more line if it was cut short. An unknown name is a BadInput.
std::vector<Reason> explain_loading(BakedFolder& folder, const std::string& name,
                                    std::size_t most_lines);

}  // namespace worldbake::cli
