#pragma once

#include <compare>
#include <cstdint>

#include "formats/hashing/hash.hpp"
#include "worldbake/detail/bytes.hpp"

// What a bake tells the object layer. The loader reads none of it.
namespace worldbake::detail {

/// The record in the manifest that holds the figures which size a Scene, and that names the objects
/// file.
struct alignas(8) SceneRecord {
  std::uint64_t file = 0;  ///< This is zero if there is no objects file, because it would be empty.
  std::uint64_t head_checksum = 0;
  std::uint32_t head_size = 0;
  std::uint32_t rule_count = 0;
  std::uint32_t state_size = 0;
  std::uint32_t max_loaded = 0;  ///< The most baked objects that are loaded at once.
  std::uint32_t max_spawned = 0;
  std::uint32_t object_type_count = 0;
  /// The cell size of the spatial index, which is a few times the usual gap between objects.
  float cell_size = 1;
  std::uint32_t switch_count = 0;
};

/// The manifest has one of these for each object type. It says how many objects of exactly that
/// type can exist at once.
struct TypeCount {
  std::uint32_t baked = 0;
  std::uint32_t spawned = 0;
};

/// A field that is saved, lies in a saved value, or holds in place a struct with a saved field.
struct alignas(8) RuleRecord {
  std::uint64_t name_hash = 0;
  /// The bounds of the field's numbers, as an i64, a u64 or an f64. They are never wider than the
  /// field's type.
  std::uint64_t min = 0;
  std::uint64_t max = 0;
  std::uint32_t field = 0;  ///< The field's index in the manifest.
  std::uint32_t max_length = 0;
  /// A Datum among the file's defaults. Only a field that lies in a saved value has one.
  Range default_value;
  std::uint32_t is_saved = 0;
  std::uint32_t reserved = 0;
};

/// What a `was` key says.
struct alignas(8) RenameRecord {
  std::uint64_t earlier = 0;  ///< An object's or a prefab's id, or else a `rename_key`.
  std::uint64_t current = 0;  ///< An id, or the hash of a name.

  std::strong_ordering operator<=>(const RenameRecord&) const = default;  // NOLINT(*-use-nullptr)
};

/// `scope` is the hash of the name of the type that declares a field or a constant, or zero for
/// the name of a struct.
inline std::uint64_t rename_key(std::uint64_t scope, std::uint64_t name_hash) {
  return hash_numbers({scope, name_hash});
}

/// A prefab, and the hash of the name of a level that loads it.
struct alignas(8) PrefabHome {
  std::uint64_t prefab = 0;
  std::uint64_t level = 0;

  std::strong_ordering operator<=>(const PrefabHome&) const = default;  // NOLINT(*-use-nullptr)
};

/// A layer that the game can switch, by the hashes of the names.
struct alignas(8) SwitchRecord {
  std::uint64_t level = 0;
  std::uint64_t layer = 0;
  std::uint64_t starts_enabled = 0;

  std::strong_ordering operator<=>(const SwitchRecord&) const = default;  // NOLINT(*-use-nullptr)
};

static_assert(sizeof(SceneRecord) == 48 && sizeof(RuleRecord) == 48);

}  // namespace worldbake::detail
