#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <string_view>

#include "baker/base/geometry/transform.hpp"
#include "baker/model/objects/traits.hpp"
#include "worldbake/values/id.hpp"

namespace worldbake::baker {

struct PackedObject;

/// One object, with all that it inherits merged in. It has this form only while it is being made
/// and while its chunk is open. In between it is a PackedObject.
struct Object {
  /// `level:id`, or empty for scenery. In a baked prefab, the level is empty and the prefab's name
  /// is its root's id.
  std::string_view name;
  Id id;                       ///< Only once it is opened.
  Location place;              ///< Where its id is written, or else where it is.
  const Type* type = nullptr;  ///< Null if it is wrong, for a reason already reported.
  Traits traits;
  Transform transform;  ///< Relative to its parent as it is made, and to its level once opened.
  Object* parent = nullptr;
  PackedObject* packed = nullptr;

  // Only while it is being made.
  const Traits* inherited = nullptr;  ///< From its type and prefabs. They last as long as the bake.
  const Mention* parent_key = nullptr;  ///< Null for a root, and for one in a `children` list.
  const Mention* layer_key = nullptr;
  bool has_own_layer = false;   ///< The object itself names that layer, and not a prefab of it.
  std::string_view dropped_id;  ///< The id that is written for it, if it is under scenery.
  std::span<const Mention> earlier_names;  ///< Each as `level:id`.
};

/// The radius of an object's bounding sphere, with its scale applied.
inline double bounding_radius(const Object& object) {
  const auto [x, y, z] = object.transform.scale;
  return object.traits.radius * std::max({std::abs(x), std::abs(y), std::abs(z)});
}

inline std::string_view level_in(std::string_view object_name) {
  return object_name.substr(0, object_name.find(':'));
}

}  // namespace worldbake::baker
