#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <string_view>

#include "baker/base/geometry/transform.hpp"
#include "baker/model/objects/traits.hpp"
#include "worldbake/values/id.hpp"

namespace worldbake::baker {

struct HeightField;
struct Layer;
struct PackedObject;

/// One object, with all that it inherits merged in. An object has this form only while it is being
/// built and while its chunk is open. In between, it is a PackedObject.
struct Object {
  /// The name is `level:id`, or is empty for scenery. In a baked prefab, the level is empty and the
  /// prefab's name is its root's id.
  std::string_view name;
  Id id;                       ///< Only once it is opened.
  Location place;              ///< Where its id is written, or else where it is.
  const Type* type = nullptr;  ///< The type is null if it is wrong, for a reason already reported.
  Traits traits;
  /// This is relative to the parent while the object is built, and to the level once its chunk is
  /// open.
  Transform transform;
  Object* parent = nullptr;
  PackedObject* packed = nullptr;

  // The members below are set only while the object is being built.
  /// The traits from its type and prefabs, which last as long as the bake.
  const Traits* inherited = nullptr;
  /// This is null for a root, and for an object in a `children` list.
  const Mention* parent_key = nullptr;
  const Mention* layer_key = nullptr;
  bool has_own_layer = false;    ///< The object itself names that layer, and not a prefab of it.
  const Layer* layer = nullptr;  ///< The layer that `layer_key` names, if its level has it.
  const Mention* ground_key = nullptr;
  const HeightField* ground = nullptr;  ///< The terrain that `ground_key` names, likewise.
  bool is_split = false;
  bool is_childless = false;  ///< It is known to have no `children`, from its prefabs either.
  const Omission* omission = nullptr;  ///< This is set if a tag of its own leaves it out.
  /// The id that is written for the object, if it loses that id by being under scenery.
  std::string_view dropped_id{};
  std::span<const Mention> earlier_names{};  ///< Each name is `level:id`.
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
