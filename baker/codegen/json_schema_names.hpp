#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "baker/model/schema/schema.hpp"

// The names in a JSON Schema: of its definitions, and those that it offers as choices.
namespace worldbake::baker {

/// The key under `definitions` for a type's fields, values or names.
std::string definition_of(const Type& type);

/// `{"$ref": ...}`.
std::string reference_to(std::string_view definition);

/// A name that a world declares.
struct Choice {
  std::string_view name;
  std::string_view doc{};
  std::vector<std::string_view> earlier_names{};

  /// With the `doc` and `was` in its declaration.
  static Choice declared(std::string_view name, Node body);

  /// As JSON, each value that a YAML parser can make of one of its names, such as `12` and `"12"`.
  std::vector<std::string> spellings() const;
};

/// A schema that takes any spelling of these, and suggests their current names.
std::string one_of(const std::vector<Choice>& choices);

}  // namespace worldbake::baker
