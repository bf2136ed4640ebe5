#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "baker/input/tree/name_table.hpp"
#include "baker/input/tree/tree.hpp"
#include "formats/schema/kinds.hpp"
#include "worldbake/values/kind.hpp"
#include "worldbake/values/links.hpp"

namespace worldbake::baker {

using detail::Category;
using detail::ValueStorage;

struct Type;

/// A `min` or `max`, in the form in which it is compared with the field's numbers.
struct Bound {
  std::string_view text;
  Integer whole;
  double real = 0;
};

struct Field {
  std::string_view name;
  std::string label;  ///< A name such as `Vehicle.wheels`, for messages.
  Location place;
  const Type* type = nullptr;  ///< The type is null if the field's declaration is wrong.
  std::size_t number = 0;      ///< Its place in `Schema::fields`.
  std::uint32_t offset = 0;
  std::optional<Node> default_value;
  std::optional<Bound> min;
  std::optional<Bound> max;
  std::optional<std::uint64_t> max_length;
  std::string_view doc;
  std::vector<Mention> earlier_names;
  bool is_saved = false;
  bool is_hard = false;
  bool is_on_demand = false;  ///< The resources in the field do not load with its owner.

  Subject subject() const { return {label, &place}; }
};

/// A value of an enum, or a flag and its bit number.
struct Constant {
  Mention name;
  std::int32_t value = 0;
  std::vector<Mention> earlier_names{};
};

/// Any type that a value can have: built in, declared, or made from another as `list<Loot>` is.
struct Type {
  Kind kind = Kind::null;
  std::string name;
  std::uint64_t name_hash = 0;
  std::size_t number = 0;  ///< The type's index in `Schema::types`.

  /// For an object type, this is its base. For a list or an optional, it is the type that is held.
  /// For a map, it is the entry, which is a struct of `key` and `value`. For a ref or a prefab
  /// field, it is the type that is asked for.
  const Type* element = nullptr;
  ResourceKind resource_kind = ResourceKind::raw;

  std::optional<Node> body;  ///< This is set only for a declared type.
  Location place;
  std::string_view doc;
  std::vector<Mention> earlier_names;
  bool is_abstract = false;
  /// Some of the type's fields may be unknown, for a reason already reported.
  bool is_broken = false;

  std::vector<Constant> constants;  ///< The constants are sorted by value.
  std::vector<Field*> fields;       ///< The inherited ones, then its own by name.
  std::size_t inherited_count = 0;
  NameTable<std::size_t> members;  ///< This gives indices into `fields` or `constants`.

  // The object types are ranked so that those derived from a type directly follow it.
  std::size_t rank = 0;
  std::size_t family_size = 0;  ///< This counts the type and all the types that derive from it.

  std::uint32_t size = 0;
  std::uint8_t alignment = 1;
  /// How deeply structs are nested in place in this type, counting the type itself.
  std::uint8_t depth = 0;

  Category category() const { return detail::category_of(kind); }
  ValueStorage storage() const { return detail::storage_of(kind); }

  std::span<Field* const> own_fields() const { return std::span(fields).subspan(inherited_count); }

  /// What a list, optional or map holds.
  const Type& item() const { return kind == Kind::map ? *element->fields[1]->type : *element; }

  /// The type under any `optional`.
  const Type& required() const { return kind == Kind::optional ? *element : *this; }

  bool is_container() const {
    return storage() == ValueStorage::sequence || storage() == ValueStorage::optional;
  }

  /// The type under all lists, maps and optionals.
  const Type& innermost() const { return is_container() ? item().innermost() : *this; }

  /// Whether this is `base`, or an object type that derives from it.
  bool is_a(const Type& base) const { return this == &base || rank - base.rank < base.family_size; }
};

struct IntegerRange {
  Integer least;
  Integer most;
};

/// The values that an integer type can hold.
IntegerRange range_of(const Type& type);

/// That range, narrowed by the `min` and `max` of a field that holds the type.
IntegerRange range_of(const Type& type, const Field& field);

struct Schema {
  std::deque<Type> types;
  std::deque<Field> fields;
  NameTable<const Type*> declared;

  /// The structs and object types, each after its base and the structs that it holds in place.
  std::vector<const Type*> records;

  /// Finds the declared type of that name and kind. If there is none, this reports why and returns
  /// null.
  const Type* find(const Mention& name, Kind kind, Diagnostics& diagnostics) const;
};

}  // namespace worldbake::baker
