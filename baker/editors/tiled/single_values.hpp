#pragma once

#include <string_view>

#include "baker/editors/content/property.hpp"
#include "baker/input/json/record.hpp"

// The values of Tiled properties that hold no others.
namespace worldbake::baker::editors::tiled {

/// What a property's `type` stands for. Any that Tiled does not know is text.
PropertyKind kind_named(std::string_view type);

/// Sets a property whose kind is known.
void set_single(Property& property, std::string_view text);

/// Sets a property to a value of the project's enum `type`, be it stored as text or as a number.
void set_enum(Property& property, const Record& type, Node value);

}  // namespace worldbake::baker::editors::tiled
