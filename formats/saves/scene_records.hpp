#pragma once

#include <compare>
#include <cstdint>
#include <string_view>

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

/// The figures of a scene that format version 1 lacks.
struct alignas(8) SceneExtras {
  std::uint64_t default_state_size = 0;
  std::uint64_t reserved_bytes = 0;  ///< The share of that default which is for saved fields.
  std::uint64_t largest_spawned_bytes = 0;  ///< The saved fields of any one spawned object.
  std::uint64_t saved_spawns = 0;           ///< How many of those objects the default has room for.

  // The members in this group are the rooms for travellers.
  std::uint64_t copy_bytes = 0;
  std::uint64_t resource_bytes = 0;
  std::uint64_t gpu_bytes = 0;
  std::uint32_t family_bytes = 0;  ///< The largest copy of one family.
  std::uint32_t page_bytes = 0;    ///< The largest page that a copy is made from.
  std::uint32_t resource_count = 0;
  std::uint32_t request_count = 0;
  std::uint32_t max_travellers = 0;

  // The members in this group are the most that can be loaded at once.
  std::uint32_t max_moved = 0;
  std::uint32_t page_count = 0;
  std::uint32_t block_count = 0;
  std::uint32_t run_count = 0;

  std::uint32_t named_count = 0;  ///< This counts the whole world's objects that have an id.
  std::uint32_t layer_count = 0;  ///< This counts the distinct names of layers.
  std::uint32_t has_prefabs = 0;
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

/// These are the scopes of the names that belong to no type or level.
namespace scope_of {
inline constexpr std::uint64_t structs = 0;
inline constexpr std::uint64_t levels = 1;
inline constexpr std::uint64_t world = 2;
}  // namespace scope_of

/// `scope` is the hash of the name of the type that declares a field or a constant, or of the level
/// that declares a layer; or else one of `scope_of`.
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

/// A chunk that has named objects, or a prefab. The table is sorted by level, with a level's chunks
/// before its prefabs, and each in the order of its directory.
struct alignas(8) HomeRecord {
  std::uint64_t name = 0;   ///< The hash of a chunk's name, or a prefab's id.
  std::uint32_t level = 0;  ///< The level's index in the manifest.
  std::uint32_t unit = 0;   ///< The index among that level's chunks, or among its prefabs.
  /// The number of its layer's name, which is zero for `main`, or `no_index` for a declared chunk.
  std::uint32_t layer = 0;
  std::uint32_t first_entry = 0;  ///< Where a chunk's objects start among the named ids.
  std::uint32_t is_prefab = 0;
  std::uint32_t reserved = 0;
};

/// The type of the named objects from this entry up to the next record's.
struct NamedType {
  std::uint32_t first_entry = 0;
  std::uint32_t type = 0;
};

/// How the objects of one layer stream in one level.
struct LayerUse {
  static constexpr std::uint32_t always = no_index;
  static constexpr std::uint32_t by_regions = no_index - 1;

  std::uint32_t level = 0;
  std::uint32_t layer = 0;  ///< The number of the layer's name.
  std::uint32_t rule = 0;   ///< One of the constants above, or the layer's index in the directory.
};

/// An id that can pass to another object, such as a glTF node's `#3`, is never saved. Saves use the
/// object's *fingerprint*, which is an earlier id that starts with this.
inline constexpr std::string_view fingerprint_prefix = "#~";

struct alignas(8) FingerprintRecord {
  std::uint64_t id = 0;
  std::uint64_t fingerprint = 0;

  std::strong_ordering operator<=>(const FingerprintRecord&) const =
      default;  // NOLINT(*-use-nullptr)
};

/// The copies of one `wb.Instances` object, which can be removed in play. The table is sorted by
/// id.
struct alignas(8) CopyGroupRecord {
  std::uint64_t id = 0;
  std::uint64_t chunk = 0;  ///< The hash of `level:chunk`.
  std::uint32_t size = 0;   ///< The bytes of state that can say which of them are removed.
  std::uint8_t is_listed = 0;
  std::uint8_t is_resident = 0;
  std::uint16_t reserved = 0;
};

static_assert(sizeof(SceneRecord) == 48 && sizeof(RuleRecord) == 48);
static_assert(sizeof(SceneExtras) == 104 && sizeof(HomeRecord) == 32 &&
              sizeof(CopyGroupRecord) == 24);

}  // namespace worldbake::detail
