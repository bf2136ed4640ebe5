#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "baker/model/schema/schema.hpp"

namespace worldbake::baker {

/// What the cells of a table's column set, and how they are written.
struct Column {
  enum class Item { text, word, boolean, integer, real };
  enum class Shape { single, list, single_or_list, mapping };

  /// The keys that lead to the value in an object, such as `fields`, `stats` and `damage`.
  std::vector<std::string> keys;
  Item item = Item::word;
  Shape shape = Shape::single;
  bool is_ambiguous = false;  ///< The name is that of a field, and also a key of every object.

  bool holds_numbers() const { return item == Item::integer || item == Item::real; }
};

/// Finds what the names in a table's header stand for, in any letter case.
class ColumnFinder {
 public:
  explicit ColumnFinder(const Schema& schema);

  /// The column for objects of `type`. If that is null, a field of any type will do.
  std::optional<Column> find(std::string_view name, const Type* type) const;

  /// The "did you mean" hint for a name that `find` does not know.
  std::string hint_for(std::string_view name, const Type* type) const;

 private:
  using Parts = std::span<const std::string_view>;

  /// The fields of a type, or the structs of a schema, by their names with the case folded.
  using Members = std::multimap<std::string, std::pair<std::string_view, const Type*>>;

  std::optional<Column> find_field(Parts parts, const Type* type) const;
  std::optional<Column> find_member(Parts parts, const Members& members, Column outer) const;
  std::optional<Column> find_inside(Parts parts, const Type& type, Column outer) const;
  const Members& fields_of(const Type& type) const;

  std::vector<const Type*> object_types_;
  Members structs_;
  mutable std::map<const Type*, Members> fields_;
};

}  // namespace worldbake::baker
