#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "worldbake/detail/bytes.hpp"
#include "worldbake/detail/generated.hpp"
#include "worldbake/detail/shared_records.hpp"
#include "worldbake/values/kind.hpp"
#include "worldbake/values/links.hpp"

namespace worldbake::detail {

/// One type of a world: declared, built in, or made from another, as `list<Loot>` is.
///
/// Object types come first, each directly before those that derive from it.
struct alignas(8) TypeRecord {
  std::uint64_t name_hash = 0;
  /// This hash covers every type that a value of this type can hold.
  std::uint64_t layout_hash = 0;
  Range name;
  Range members;  ///< The type's own fields in order of offset, or its constants in order of value.
  std::uint32_t size = 0;
  /// For an object type, this is its base. For a list or an optional, it is the type that is held.
  /// For a map, it is the entry's struct. For a ref or a prefab field, it is the type that is asked
  /// for. Otherwise it is `no_index`.
  std::uint32_t element = no_index;
  /// This counts an object type and all the types that derive from it.
  std::uint32_t family_size = 0;
  Kind kind = Kind::null;
  std::uint8_t alignment = 1;
  /// This is greater than the depth of any struct that the type holds in place.
  std::uint8_t depth = 0;
  ResourceKind resource_kind = ResourceKind::raw;
};

struct FieldRecord {
  Range name;
  std::uint32_t type = 0;
  std::uint32_t offset = 0;
};

/// A value of an enum, or the bit number of a flag.
struct ConstantRecord {
  Range name;
  std::int32_t value = 0;
};

/// An entry of the index of types, which is sorted by hash.
struct alignas(8) TypeKey {
  std::uint64_t name_hash = 0;
  std::uint32_t type = 0;
  std::uint32_t reserved = 0;
};

/// What a header that was generated before some types were renamed believes of one type. The table
/// is sorted by `naming` and then by type, and lists only the types for which something differs.
struct alignas(8) EarlierType {
  /// A *naming* is one choice of earlier names. A runtime checks each as it opens the world.
  static constexpr std::uint32_t most_namings = 65;

  std::uint64_t name_hash = 0;
  std::uint64_t layout_hash = 0;
  std::uint32_t naming = 0;
  std::uint32_t type = 0;
};

struct Mismatch;

static_assert(sizeof(EarlierType) == 24);
static_assert(sizeof(TypeRecord) == 48 && sizeof(FieldRecord) == 16);
static_assert(sizeof(ConstantRecord) == 12 && sizeof(TypeKey) == 16);

/// A world's schema, over tables that someone else owns.
struct SchemaView {
  std::span<const TypeRecord> types{};
  std::span<const TypeKey> keys{};
  std::span<const FieldRecord> fields{};
  std::span<const ConstantRecord> constants{};
  std::string_view text{};
  std::span<const EarlierType> earlier_types{};
  SharedValues shared{};
  std::span<const LayoutDigest> digests{};  ///< One for each type. Only typed reads need them.
  bool has_only_short_chains = false;  ///< If this is known, no page needs its nesting checked.
  Mismatch* mismatch = nullptr;  ///< Where a World notes a typed read whose layout has changed.

  /// The index of the type whose name has this hash, or `no_index`.
  std::uint32_t find(std::uint64_t name_hash) const;

  /// The constant of an enum or flags that has this value or bit number, or null.
  const ConstantRecord* find_constant(const TypeRecord& type, std::int32_t value) const;

  const TypeRecord* element_of(const TypeRecord& type) const {
    return type.element != no_index ? &types[type.element] : nullptr;
  }

  std::string_view name_of(const TypeRecord& type) const { return type.name.of(text); }
};

/// Whether an `optional` of this kind stands in place, with zero for null.
constexpr bool is_optional_in_place(Kind kind) {
  return kind == Kind::string || kind == Kind::ref || kind == Kind::prefab ||
         kind == Kind::resource;
}

}  // namespace worldbake::detail
