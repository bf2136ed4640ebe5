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
  std::string label;  ///< `Vehicle.wheels`, for messages.
  Location place;
  const Type* type = nullptr;  ///< Null if its declaration is wrong.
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

  Subject subject() const { return {label, place}; }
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
  std::size_t number = 0;  ///< Its place in `Schema::types`.

  /// An object type's base; what a list or optional holds; a map's entry, which is a struct of
  /// `key` and `value`; the type that a ref or a prefab field asks for.
  const Type* element = nullptr;
  ResourceKind resource_kind = ResourceKind::raw;

  std::optional<Node> body;  ///< If it is declared.
  Location place;
  std::string_view doc;
  std::vector<Mention> earlier_names;
  bool is_abstract = false;
  bool is_broken = false;  ///< Some of its fields may be unknown, for a reason already reported.

  std::vector<Constant> constants;  ///< By value.
  std::vector<Field*> fields;       ///< The inherited ones, then its own by name.
  std::size_t inherited_count = 0;
  NameTable<std::size_t> members;  ///< Places in `fields` or `constants`.

  // The object types are ranked so that those derived from a type directly follow it.
  std::size_t rank = 0;
  std::size_t family_size = 0;  ///< The type, and all that derive from it.

  std::uint32_t size = 0;
  std::uint8_t alignment = 1;
  std::uint8_t depth = 0;  ///< How many structs stand one inside another in it, itself included.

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

  /// The declared type of that name and kind. Otherwise reports why not, and gives null.
  const Type* find(const Mention& name, Kind kind, Diagnostics& diagnostics) const;
};

}  // namespace worldbake::baker
