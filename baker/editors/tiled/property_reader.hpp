#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "baker/editors/content/content.hpp"
#include "baker/editors/content/property.hpp"
#include "baker/editors/reading/context.hpp"
#include "baker/editors/tiled/project.hpp"
#include "baker/input/json/record.hpp"

namespace worldbake::baker::editors::tiled {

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
  /// `map` is a place in the map or the world whose properties are to be read.
  PropertyReader(Location map, Context& context) : project_(map, context), context_(context) {}

  /// Gives `thing` the members of its class, if that may be used as `use`, and then the properties
  /// in each of `sources`. Later ones win.
  void read(Thing& thing, std::string_view use, std::span<const PropertyNodes> sources);

  /// Fills in a map, a layer, a tileset or a world. These have no template, so only their own
  /// properties count.
  void describe(Thing& thing, std::string_view use, const Record& record);

  /// The properties of the project itself.
  Properties of_project();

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

  void check_type_is_known(const Written& written) const;
  void merge(Properties& properties, const PropertyNodes& nodes, std::size_t depth);
  void set(Property& property, const Written& written, std::size_t depth);
  void set_class_value(Property& property, const Written& written, std::size_t depth);
  void set_list(Property& property, const Written& written, std::size_t depth);

  Project project_;
  Context& context_;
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
