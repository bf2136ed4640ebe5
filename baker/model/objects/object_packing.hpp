#pragma once

#include <string_view>

#include "baker/base/support/arena.hpp"
#include "baker/base/support/byte_buffer.hpp"
#include "baker/model/objects/packed_object.hpp"

// An object's transform and traits, as their differences from what it inherits. The bytes hold
// pointers, and never leave the process.
namespace worldbake::baker {

/// The memory that does not outlast the making of an object. What lies there is copied; whatever
/// else an object points at stays shared.
struct Transient {
  const Arena& arena;
  std::string_view text{};

  bool holds(const void* address) const {
    return lies_in(address, text.data(), text.size() + 1) || arena.owns(address);
  }
};

void pack_object(const Object& object, const Transient& transient, ByteBuffer& bytes);

/// Fills all of `object` but its parent. It points into `kept`, and into `arena`.
void unpack_object(PackedObject& packed, Object& object, Arena& arena);

/// As it is written.
Vector position_of(const PackedObject& packed);

}  // namespace worldbake::baker
