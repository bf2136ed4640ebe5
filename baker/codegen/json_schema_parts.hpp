#pragma once

// The pieces from which a world's JSON Schema is put together.
//
// A trap of nlohmann's braces: `{{"a", b}}` is an object, but only because each inner pair starts
// with a string. Write `Json::array` for any list.

#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include "baker/model/schema/schema.hpp"

namespace worldbake::baker {

using Json = nlohmann::json;

/// The key under `definitions` for a type's fields, values or names.
std::string definition_of(const Type& type);

/// The schema `{"$ref": ...}`.
Json reference_to(std::string_view definition);

/// A whole number as JSON, without rounding.
Json json_of(Integer number);

/// A schema that means the same as a definition. Unlike a bare `$ref`, it can be given more keys.
Json based_on(std::string_view definition);

/// A name that a world declares.
struct Choice {
  std::string_view name;
  std::string_view doc{};
  std::vector<std::string_view> earlier_names{};

  /// Takes the `doc` and `was` from the name's declaration.
  static Choice declared(std::string_view name, Node body);

  /// Each value that a YAML parser can make of one of its names, such as `"12"` and `12`.
  std::vector<Json> spellings() const;
};

/// A schema that accepts the current and earlier names of these choices, and suggests the current
/// ones.
Json one_of(const std::vector<Choice>& choices);

/// The schema for a mapping of the fields of a struct or an object type. No field is required,
/// since any may come from a prefab or a default.
Json schema_of_fields(const Type& record);

}  // namespace worldbake::baker
