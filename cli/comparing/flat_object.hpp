#pragma once

#include <map>
#include <string>
#include <string_view>

#include "cli/baked/names.hpp"
#include "worldbake/object.hpp"

namespace worldbake::cli {

/// An object's values by path, such as `fields.stats.hp`, each written much as in a source. Structs
/// and maps are opened up; a list is one value.
using FlatObject = std::map<std::string, std::string>;

FlatObject flatten(const Object& object, std::string_view chunk, const Names& names);

}  // namespace worldbake::cli
