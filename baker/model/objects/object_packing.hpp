#pragma once

#include <string_view>

#include "baker/base/support/arena.hpp"
#include "baker/base/support/byte_buffer.hpp"
#include "baker/model/objects/packed_object.hpp"

// Packs an object's transform and traits as their differences from what the object inherits. This
// is what lets a bake hold millions of objects in memory.
//
// The packed bytes hold pointers to what objects share, so they must never be written to a file or
// to the cache.
namespace worldbake::baker {

/// The memory that is freed once an object has been built. Whatever the object points at in this
/// memory is copied into the packed bytes. Anything else that it points at stays shared.
struct Transient {
  const Arena& arena;
  std::string_view text{};

  bool holds(const void* address) const {
    return lies_in(address, text.data(), text.size() + 1) || arena.owns(address);
  }
};

void pack_object(const Object& object, const Transient& transient, ByteBuffer& bytes);

/// Fills all of a new `object` except its parent. It then points into `packed` and into `arena`.
void unpack_object(PackedObject& packed, Object& object, Arena& arena);

/// The object's transform as it is written, relative to its parent.
Transform transform_of(const PackedObject& packed);

}  // namespace worldbake::baker
