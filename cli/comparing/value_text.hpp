#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "cli/baked/expansion.hpp"
#include "cli/baked/names.hpp"

// Writes baked values much as a source would. Two values count as equal if their texts are.
namespace worldbake::cli {

/// Empty for a value that has parts: a vector, flags, list, map or struct.
std::string scalar_text(const Value& value, const Names& names);

/// Whether its members go by name: it is an object's fields, a struct or a map.
bool has_keys(const Value& value);

/// The whole of a value of the object that `expansion` counts.
std::string value_text(const Value& value, const Names& names, Expansion& expansion);

/// An object's tags, sorted by name.
std::string tags_text(const Object& object, const Names& names);

}  // namespace worldbake::cli
