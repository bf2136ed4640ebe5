#pragma once

#include <cstdint>

#include "worldbake/values/id.hpp"

// Fields that name something outside their page. They hold an id and never a place, so they may be
// copied and kept; a World turns them into the thing itself.
namespace worldbake {

/// A `ref<T>` field, or with no `T` a `ref` to any type. See `World::resolve`.
template <class T = void>
struct Ref {
  Id id;

  bool operator==(const Ref&) const = default;
};

/// A `prefab<T>` field. See `World::prefab`.
template <class T = void>
struct PrefabRef {
  Id id;

  bool operator==(const PrefabRef&) const = default;
};

enum class ResourceKind : std::uint8_t { raw, texture, mesh, sound, material, skeleton, animation };

/// A `resource<kind>` field. See `World::resource`.
template <ResourceKind Kind>
struct ResourceRef {
  Id id;

  bool operator==(const ResourceRef&) const = default;
};

}  // namespace worldbake
