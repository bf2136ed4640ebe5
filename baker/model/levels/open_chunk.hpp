#pragma once

#include <string_view>
#include <vector>

#include "baker/base/support/arena.hpp"
#include "baker/model/levels/level.hpp"
#include "baker/model/objects/object_index.hpp"

namespace worldbake::baker {

/// A chunk's objects in full: unpacked, relative to their level, and with ids for refs. Only a few
/// chunks are open at once, so each is opened to be checked and again to be built.
struct OpenChunk {
  /// Reports what is wrong with their transforms and refs. Any thread may open any chunk.
  OpenChunk(const Chunk& kept, const ObjectIndex& world, Diagnostics& diagnostics);

  const Chunk& chunk;
  Arena arena;
  std::vector<Object*> objects;
  Links links;
  std::vector<std::string_view> foreign_names;  ///< Of the objects elsewhere that its refs name.
};

}  // namespace worldbake::baker
