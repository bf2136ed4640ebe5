#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "baker/model/schema/schema.hpp"

namespace worldbake::baker {

/// What a schema's types, fields and constants are called in a generated header.
class CppNames {
 public:
  /// The schema must have no mistakes. Two names in one scope that become the same identifier are
  /// reported.
  CppNames(const Schema& schema, std::string_view cpp_namespace, Diagnostics& diagnostics);

  const std::string& cpp_namespace() const { return namespace_; }

  /// The types that the header defines, in an order in which it can.
  std::span<const Type* const> enums() const { return enums_; }
  std::span<const Type* const> records() const { return records_; }

  const std::string& of(const Type& type) const { return types_[type.number]; }
  const std::string& of(const Field& field) const { return fields_[field.number]; }

  /// Spells a qualified name from `std` or `worldbake` so that no type in the header hides it.
  std::string global(std::string_view name) const { return root_ + std::string(name); }

  /// A defined type's name with its namespace, which no field's name can hide.
  std::string qualified(const Type& type) const { return global(namespace_) + "::" + of(type); }

  /// The C++ type of a field.
  std::string field_type(const Type& type) const;

  /// The names that a game may have defined as macros.
  const std::set<std::string>& possible_macros() const { return possible_macros_; }

 private:
  class Scope;

  void name_types(Diagnostics& diagnostics);
  void name_fields(Diagnostics& diagnostics);

  std::string namespace_;
  /// This is `::` if one of the header's types hides a namespace, and is otherwise empty.
  std::string root_;
  std::vector<const Type*> enums_;
  std::vector<const Type*> records_;
  std::vector<std::string> types_;
  std::vector<std::string> fields_;
  std::set<std::string> possible_macros_;
};

}  // namespace worldbake::baker
