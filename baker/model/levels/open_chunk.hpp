#pragma once

#include <string_view>
#include <vector>

#include "baker/base/support/arena.hpp"
#include "baker/base/support/digest.hpp"
#include "baker/model/levels/level.hpp"
#include "baker/model/objects/object_index.hpp"
#include "baker/model/schema/schema_tables.hpp"

namespace worldbake::baker {

/// One ref, once it has been linked.
struct RefUse {
  const PackedObject* holder = nullptr;
  const PackedObject* target = nullptr;
  std::string_view key;          ///< The holder's field or component that it is in.
  const Field* field = nullptr;  ///< The innermost field that it is in.
  const Type* asked = nullptr;   ///< This is null for a plain `ref`.
  bool is_hard = false;
};

enum class Refs : std::uint8_t { unlisted, listed };

/// A chunk's objects in full, which means unpacked, placed relative to their level, and with ids in
/// their refs.
///
/// Objects take several times as much memory in this form, so only a few chunks are open at once.
/// That is why each chunk is opened twice: once to be checked, and again to be encoded.
struct OpenChunk {
  /// Reports what is wrong with the objects' transforms and refs. Any thread may open any chunk.
  OpenChunk(const Chunk& kept, const ObjectIndex& world, Diagnostics& diagnostics,
            Refs listing = Refs::unlisted);

  const Chunk& chunk;
  bool lists_refs;
  Arena arena;
  std::vector<Object*> objects;
  Links links;
  /// The names of the objects in other chunks that this chunk's refs name.
  std::vector<std::string_view> foreign_names;
  std::vector<RefUse> refs;
};

/// Turns the refs of a chunk's objects into ids, checks them, and notes all that its values name.
/// An object's relatives are looked up in `near`, which for a prefab holds its own objects.
void link_chunk(OpenChunk& chunk, const ObjectIndex& world, const ObjectIndex& near,
                Diagnostics& diagnostics);

/// A digest of all that goes into a linked chunk's file, besides the options. It covers the
/// objects' merged values and their types' layouts, and does not depend on where or in what order
/// they were written. Whatever is baked must be covered here, or a rebake will keep a stale file.
Digest digest_of(const OpenChunk& open, const SchemaTables& schema);

}  // namespace worldbake::baker
