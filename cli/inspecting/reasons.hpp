#pragma once

#include <string>
#include <vector>

#include "cli/baked/landscape.hpp"

namespace worldbake::cli {

/// A line of a tree, which explains the nearest line above it that is less deep.
struct Reason {
  std::size_t depth = 0;
  std::string text;
};

/// Explains why each resource, chunk, prefab or landscape of that name is loaded, in each level
/// that has it. `level:name` asks about one level only. Each gets a tree of at most `most_lines`
/// lines, and one more line if it was cut short. An unknown name is a BadInput.
std::vector<Reason> explain_loading(BakedFolder& folder, const std::string& name,
                                    std::size_t most_lines);

/// Adds the tree for an entry of a landscape, or for a layer of stand-ins.
void explain_entry(const BakedLevel& level, const LandscapeEntry& entry,
                   std::vector<Reason>& reasons);

/// Says what a chunk stands in for, and what stands in for it.
std::vector<std::string> describe_stand_ins(const BakedLevel& level,
                                            const detail::ChunkRecord& chunk);

}  // namespace worldbake::cli
