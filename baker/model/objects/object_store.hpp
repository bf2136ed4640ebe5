#pragma once

#include <set>
#include <span>
#include <tuple>
#include <vector>

#include <tsl/robin_map.h>

#include "baker/base/support/pointer_hash.hpp"
#include "baker/model/objects/object_packing.hpp"

namespace worldbake::baker {

/// Turns objects that have just been made into kept ones. One thread at a time.
class ObjectStore {
 public:
  /// What it keeps lives in `arena`.
  explicit ObjectStore(Arena& arena) : arena_(arena) {}

  /// Appends a root and its descendants, each of which comes after its parent, to `kept`.
  /// `layer` is the root's, or null if that is in a declared chunk.
  void keep(std::span<Object* const> family, const Layer* layer, const Transient& transient,
            std::vector<PackedObject*>& kept);

  /// One that has only a name, a place and a type, and that cannot be unpacked.
  PackedObject& keep_stand_in(std::string_view name, Location place, const Type& type);

 private:
  using SharedKey =
      std::tuple<const Type*, const Traits*, const SourceFile*, const Layer*, const char*>;

  std::string_view intern(std::string_view text);
  const SharedParts* shared_parts_for(const Object& object, const Layer* layer);
  Mention keep(const Mention& mention) { return {arena_.keep_text(mention.name), mention.place}; }
  PackedObject& add(const Object& object, const Layer* layer, std::string_view packed);

  Arena& arena_;
  tsl::robin_map<SharedKey, const SharedParts*, PointerHash> shared_parts_;
  std::set<std::string_view> texts_;
  ByteBuffer bytes_;
};

}  // namespace worldbake::baker
