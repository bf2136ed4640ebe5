#pragma once

#include <span>
#include <string_view>

#include "baker/geometry/transform.hpp"
#include "baker/objects/traits.hpp"
#include "worldbake/values/id.hpp"

namespace worldbake::baker {

struct Chunk;

/// One object, with all that it inherits merged in.
struct Object {
  /// `level:id`, or empty for scenery. In a baked prefab, the level is empty and the prefab's name
  /// is its root's id.
  std::string_view name;
  Id id;
  Location place;              ///< Where its id is written, or else where it is.
  const Type* type = nullptr;  ///< Null if it is wrong, for a reason already reported.
  Traits traits;
  Transform transform;  ///< Relative to its parent until it is placed, and then to its level.

  Object* parent = nullptr;
  const Mention* parent_key = nullptr;  ///< Null for a root, and for one in a `children` list.
  const Mention* layer_key = nullptr;
  Chunk* chunk = nullptr;
  std::span<const Mention> earlier_names;  ///< Each as `level:id`.

  std::string_view level_name() const { return name.substr(0, name.find(':')); }
  std::string_view bare_id() const { return name.substr(name.find(':') + 1); }

  /// The object in whose `children` it is, or null.
  const Object* lister() const { return parent_key == nullptr ? parent : nullptr; }
};

}  // namespace worldbake::baker
