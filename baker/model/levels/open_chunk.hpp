#pragma once

#include <string_view>
#include <vector>

#include "baker/base/support/arena.hpp"
#include "baker/base/support/digest.hpp"
#include "baker/model/levels/level.hpp"
#include "baker/model/objects/object_index.hpp"
#include "baker/model/schema/schema_tables.hpp"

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

/// Turns the refs of a chunk's objects into ids, checks them, and notes all that its values name.
/// An object's relatives are looked up in `near`, which for a prefab holds its own objects.
void link_chunk(OpenChunk& chunk, const ObjectIndex& world, const ObjectIndex& near,
                Diagnostics& diagnostics);

/// Stands for all that goes into a linked chunk's file besides the options: its objects' merged
/// values and their types' layouts, in any order, wherever they were written.
Digest digest_of(const OpenChunk& open, const SchemaTables& schema);

}  // namespace worldbake::baker
