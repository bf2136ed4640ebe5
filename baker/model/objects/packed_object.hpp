#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "baker/model/objects/object.hpp"

namespace worldbake::baker {

struct Chunk;

/// The members that many objects have in common. Each means what it does in an Object.
struct SharedParts {
  const Type* type = nullptr;
  const Traits* inherited = nullptr;
  const SourceFile* file = nullptr;
  const Layer* layer = nullptr;
  const HeightField* ground = nullptr;
  bool is_split = false;
  bool is_childless = false;
  std::string_view dropped_id{};
  const Omission* omission = nullptr;
  const Mention* parent_key = nullptr;
  /// The object's own `layer` key. It is set only if something else decides the object's chunk.
  const Mention* own_layer = nullptr;
  std::span<const Mention> earlier_names{};
};

/// An object that waits for its chunk to be encoded, in about a hundred bytes. In memory it is
/// followed by its name, and then by what `pack_object` wrote.
struct PackedObject {
  const SharedParts* shared = nullptr;
  Chunk* chunk = nullptr;
  PackedObject* parent = nullptr;
  std::uint32_t offset = 0;
  std::uint32_t name_size = 0;

  std::string_view name() const { return {reinterpret_cast<const char*>(this + 1), name_size}; }
  std::string_view level_name() const { return level_in(name()); }
  std::string_view bare_id() const { return name().substr(name().find(':') + 1); }
  bool has_id() const { return name_size != 0; }
  Id id() const { return has_id() ? id_of(name()) : Id(); }

  Location place() const { return {shared->file, offset}; }
  const Type* type() const { return shared->type; }
  const char* packed_bytes() const { return name().data() + name_size; }

  /// Whether this stands for an object that is not built, in a partial rebake or in an overlay.
  bool is_placeholder() const { return shared->inherited == nullptr; }
  bool is_of_base() const { return is_placeholder() && shared->file->is_of_base; }

  /// Whether the profile leaves the object out. Ask only once the objects are in their chunks.
  bool is_left_out() const { return chunk == nullptr || shared->omission != nullptr; }

  /// The parent that the object loads and moves with, or null. A split object is not such a parent.
  const PackedObject* family_parent() const {
    return parent != nullptr && !parent->shared->is_split ? parent : nullptr;
  }

  /// The object in whose `children` list this one is, or null.
  const PackedObject* lister() const { return shared->parent_key == nullptr ? parent : nullptr; }

  /// The item of an `objects` list that this object is, or that it descends from.
  const PackedObject& list_item() const {
    const PackedObject* item = this;
    while (item->lister() != nullptr) {
      item = item->lister();
    }
    return *item;
  }
};

}  // namespace worldbake::baker
