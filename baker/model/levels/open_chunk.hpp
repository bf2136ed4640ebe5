#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "baker/base/support/arena.hpp"
#include "baker/model/levels/level.hpp"
#include "baker/model/objects/object_index.hpp"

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

/// How much of a chunk is open at once, and what is done about its refs.
enum class Opening : std::uint8_t {
  whole,
  whole_with_refs,  ///< This fills `OpenChunk::refs`.
  in_slices,
  in_slices_again,  ///< The chunk has its Links by now, so no ref needs looking up.
};

/// A chunk's objects in full, which means unpacked, placed relative to their level, and with ids in
/// their refs.
///
/// Objects take several times as much memory in this form, so only a *slice* of a few chunks is
/// open at once. That is why each chunk is opened twice: once to be checked, and again to be
/// encoded. A slice has whole families. Whatever remembers values by address must forget those that
/// are in `arena` before the next slice.
struct OpenChunk {
  /// Opens the first slice, and reports what is wrong with the objects' transforms and refs. Any
  /// thread may open any chunk.
  OpenChunk(const Chunk& kept, const ObjectIndex& world, Diagnostics& diagnostics,
            Opening how = Opening::whole);

  /// Puts the next slice in the place of this one, or returns false if there is none.
  bool open_next();

  const Chunk& chunk;
  const ObjectIndex& index;
  Diagnostics& messages;
  Opening opening;

  // These three are about the open slice.
  std::span<PackedObject* const> slice;
  Arena arena;
  std::vector<Object*> objects;

  // The rest are about all the slices so far.
  Links links;
  /// The names of the objects in other chunks that this chunk's refs name.
  std::vector<std::string_view> foreign_names;
  std::vector<RefUse> refs;
  std::size_t ref_count = 0;
};

/// Turns the refs of the open objects into ids, checks them, and notes all that their values name.
/// An object's relatives are looked up in `near`, which for a prefab holds its own objects.
void link_chunk(OpenChunk& chunk, const ObjectIndex& near);

}  // namespace worldbake::baker
