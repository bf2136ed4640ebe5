#pragma once

#include <optional>
#include <span>

#include "baker/base/geometry/transform.hpp"
#include "baker/input/tree/node_reader.hpp"
#include "baker/input/tree/tree.hpp"
#include "baker/model/schema/schema.hpp"

namespace worldbake::baker {

struct Omission;
struct Prefab;

/// The keys that types, prefabs and objects have in common. Their values can be read only once the
/// object's type is known.
struct TraitNodes {
  std::optional<Node> fields;
  std::optional<Node> components;
  std::optional<Node> tags;
  std::optional<Node> radius;
  std::optional<Node> dormant;
};

struct PrefabUse {
  const Prefab* prefab = nullptr;
  Location place;
};

/// What one object, prefab or child says for itself, before anything is inherited.
struct WrittenObject {
  Location place;
  std::optional<Mention> id;
  const Type* type = nullptr;
  Location type_place;
  std::span<const PrefabUse> prefabs;
  /// This matters because even an empty list replaces the prefabs of a child.
  bool has_prefab_key = false;

  std::optional<Vector> position;
  std::optional<Rotation> rotation;
  std::optional<Vector> scale;
  std::optional<Mention> parent;
  std::optional<Mention> layer;
  std::optional<Mention> ground;  ///< Its `on`. The name is empty for null.
  std::optional<bool> is_split;
  TraitNodes traits;

  std::span<const WrittenObject> children;
  bool replaces_children = false;
  std::span<const Mention> earlier_names;

  /// The object is a prefab or lies in one, and so lasts as long as the bake.
  bool is_shared = false;
  bool is_broken = false;  ///< Part of the object is unknown, for a reason already reported.
};

struct Prefab {
  Mention name;
  WrittenObject written;
  /// The prefab's type, with its bases taken into account. A prefab may have no type.
  const Type* type = nullptr;
  std::span<const Mention> earlier_names;
  bool is_spawnable = false;
  bool is_on_demand = false;  ///< The prefab is spawnable, but only while a game holds a ticket.
  std::size_t number = 0;     ///< The prefab's place among all prefabs, in order of name.
  const Omission* omission = nullptr;  ///< This is set if the profile leaves the prefab out.

  /// Whether an overlay has no need to bake the prefab, since its base's resident level has it.
  bool is_resident_in_base() const { return is_spawnable && name.place.file->is_of_base; }
};

}  // namespace worldbake::baker
