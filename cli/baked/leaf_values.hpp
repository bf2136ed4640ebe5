#pragma once

// How the tools show the values that hold no others. Only this file knows each category of them.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/printing/json_writer.hpp"
#include "worldbake/value.hpp"

namespace worldbake::cli {

/// The numbers of a vector or a quaternion. Any other value has none.
std::vector<float> coordinates_of(const Value& value);

/// The colour as `#rrggbbaa`.
std::string color_text(Color color);

/// The names of the flags that are set, in the order of their bits.
std::vector<std::string_view> names_of_set_flags(const Value& flags);

/// Writes a value that has no members and is no link, as `dump` shows it. For any other value it
/// writes nothing, and gives false.
bool write_leaf(JsonWriter& json, const Value& value);

void write_floats(JsonWriter& json, std::span<const float> numbers);

/// A value as a source would spell it. Empty for a link, a vector, or a value that has members.
/// A landscape's bulk data is given by its size and its hash.
std::string leaf_text(const Value& value);

}  // namespace worldbake::cli
