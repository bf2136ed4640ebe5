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
  unknown,  ///< A null of no type.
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

/// Sorted by name, each name once.
using Properties = std::vector<Property>;

/// A Tiled property, an LDtk field or a key of glTF `extras`; or a member or item of one.
struct Property {
  std::string_view name;
  Location name_place;
  Location place;
  PropertyKind kind = PropertyKind::unknown;
  PropertyKind item_kind = PropertyKind::unknown;  ///< Of a list, where the editor says.
  bool is_set = false;
  std::string_view text;          ///< A single value, as it is written.
  std::string_view custom_type;   ///< Tiled's class or enum.
  std::vector<Property> members;  ///< A record's Properties, a list's items or a point's numbers.
  std::optional<Node> json;       ///< Where it is plain JSON in the file.
};

/// The property that `name` names, which is added if there is none. Throws at the limits.
Property& property_named(Properties& properties, Node name);

/// Gives `property` a value that has no type but JSON's. glTF takes every number for a real one.
void set_from_json(Property& property, Node value, PropertyKind whole_numbers);

/// `integer` if the number fits an i32, else `real`.
PropertyKind kind_of_whole_number(std::string_view text);

/// Its text in the editor file, or compact JSON.
std::string as_text(const Property& property);

/// `#rrggbb` or `#aarrggbb`, with or without the `#`.
std::optional<Color> parse_editor_color(std::string_view text);

}  // namespace worldbake::baker::editors
