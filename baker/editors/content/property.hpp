#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "baker/input/tree/tree.hpp"
#include "worldbake/values/math.hpp"

namespace worldbake::baker::editors {

enum class PropertyKind : std::uint8_t {
  unknown,  ///< The value is null, and has no type.
  boolean,
  integer,
  real,
  color,
  text,
  ref,
  file,
  point,
  record,
  list
};

struct Property;

/// Properties are sorted by name, and each name occurs once.
using Properties = std::vector<Property>;

/// A Tiled property, an LDtk field or a key of glTF `extras`; or a member or item of one.
struct Property {
  std::string_view name;
  Location name_place;
  Location place;
  PropertyKind kind = PropertyKind::unknown;
  /// The kind of a list's items, if the editor states it.
  PropertyKind item_kind = PropertyKind::unknown;
  bool is_set = false;
  std::string_view text;          ///< A single value, as it is written.
  std::string_view custom_type;   ///< Tiled's class or enum.
  std::string_view map_iid;       ///< The level that an LDtk ref leads into.
  std::vector<Property> members;  ///< A record's Properties, a list's items or a point's numbers.
  std::optional<Node> json;       ///< Where it is plain JSON in the file.
};

/// Finds the property with this name, and adds it if there is none. Throws a Damage past the
/// limits.
Property& property_named(Properties& properties, Node name);

/// Sets `property` from a value whose only type is its JSON type. glTF takes every number for a
/// real one.
void set_from_json(Property& property, Node value, PropertyKind whole_numbers);

/// Gives `integer` if the number fits an i32, and otherwise `real`.
PropertyKind kind_of_whole_number(std::string_view text);

/// The property's text in the editor file, or else its value as compact JSON.
std::string as_text(const Property& property);

/// Parses `#rrggbb` or `#aarrggbb`, with or without the `#`.
std::optional<Color> parse_editor_color(std::string_view text);

}  // namespace worldbake::baker::editors
