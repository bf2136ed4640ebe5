#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "baker/editors/content/content.hpp"
#include "baker/editors/content/property.hpp"
#include "baker/editors/reading/context.hpp"
#include "baker/input/json/record.hpp"

namespace worldbake::baker::editors::tiled {

/// The classes and enums of a Tiled project, by name.
using CustomTypes = std::map<std::string_view, Record>;

/// Reads the custom types of the nearest project in or above the folder of the `map`. There are
/// none if there is no project.
CustomTypes read_custom_types(Location map, Context& context);

/// Where one thing's own properties are written.
struct PropertyNodes {
  std::optional<Node> values;
  std::optional<Node> types;  ///< JSON from before Tiled 1.2 keeps the types apart from the values.

  static PropertyNodes of(const Record& owner) {
    return {owner.find("properties"), owner.find("propertytypes")};
  }
};

/// Reads the properties of all that is in one map.
class PropertyReader {
 public:
  explicit PropertyReader(CustomTypes types) : types_(std::move(types)) {}

  /// Gives `thing` the members of its class, and then the properties in each of `sources`. Later
  /// ones win.
  void read(Thing& thing, std::span<const PropertyNodes> sources);

  /// Fills in a map, a layer or a tileset. These have no template, so only their own properties
  /// count.
  void describe(Thing& thing, const Record& record);

  /// Counts values that are copied into the map from classes and templates. Throws a Damage if
  /// there are too many.
  void count_filled_in(std::size_t values, Location place);

 private:
  /// A value, with as much of its type as the file gives.
  struct Written {
    Location place;
    std::string_view type;
    std::string_view custom_type;
    std::optional<Node> value;
    std::optional<Node> members;  ///< The members of a class value in XML.
  };

  static Written written_in(const Record& property);
  std::optional<Record> custom_type(std::string_view name, bool is_class) const;

  void add_class_members(Properties& properties, std::string_view class_name, std::size_t depth);
  void merge(Properties& properties, const PropertyNodes& nodes, std::size_t depth);
  void set(Property& property, const Written& written, std::size_t depth);
  void set_class_value(Property& property, const Written& written, std::size_t depth);
  void set_list(Property& property, const Written& written, std::size_t depth);

  CustomTypes types_;
  std::size_t filled_in_ = 0;
  /// How many values were filled in before the thing that is being read.
  std::size_t filled_in_before_ = 0;
};

/// Sets the class of an object or tile from `type` or `class`, unless it has one already.
void take_class(Thing& thing, const Record& record);

// The values of Tiled properties that hold no others.

/// The kind that a property's `type` stands for. A type that Tiled does not know is text.
PropertyKind kind_named(std::string_view type);

/// Sets a property whose kind is known.
void set_single(Property& property, std::string_view text);

/// Sets a property to a value of the project's enum `type`, whether it is stored as text or as a
/// number.
void set_enum(Property& property, const Record& type, Node value);

}  // namespace worldbake::baker::editors::tiled
