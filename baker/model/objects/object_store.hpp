#pragma once

#include <array>
#include <set>
#include <span>
#include <tuple>
#include <vector>

#include <tsl/robin_map.h>

#include "baker/base/support/pointer_hash.hpp"
#include "baker/model/objects/object_packing.hpp"

namespace worldbake::baker {

/// Packs objects that have just been built, and stores them. Only one thread at a time may use a
/// store.
class ObjectStore {
 public:
  /// The packed objects live in `arena`.
  explicit ObjectStore(Arena& arena) : arena_(arena) {}

  /// Packs a root and its descendants, each of which must come after its parent, and appends them.
  void keep(std::span<Object* const> family, bool is_in_declared_chunk, const Transient& transient,
            std::vector<PackedObject*>& kept);

  /// Stores a *placeholder*, which has only a name, a place and a type, and cannot be unpacked.
  PackedObject& keep_placeholder(std::string_view name, Location place, const Type& type,
                                 const Omission* omission = nullptr);

 private:
  using SharedKey = std::tuple<const Type*, const Traits*, const SourceFile*, const Layer*,
                               const HeightField*, const char*>;

  std::string_view intern(std::string_view text);
  const SharedParts* shared_parts_for(const Object& object, bool chooses_chunk);
  Mention keep(const Mention& mention) { return {arena_.keep_text(mention.name), mention.place}; }
  PackedObject& add(const Object& object, bool chooses_chunk, std::string_view packed);

  Arena& arena_;
  /// The indices are `is_split` and `is_childless`.
  tsl::robin_map<SharedKey, const SharedParts*, PointerHash> shared_parts_[2][2];
  std::set<std::string_view> texts_;
  ByteBuffer bytes_;
};

}  // namespace worldbake::baker
