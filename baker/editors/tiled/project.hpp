#pragma once

#include <map>
#include <optional>
#include <string_view>

#include "baker/editors/reading/context.hpp"
#include "baker/input/json/record.hpp"

namespace worldbake::baker::editors::tiled {

/// The classes and enums that a map can use. They come from the nearest project in or above its
/// folder, and from object types files.
class Project {
 public:
  /// `map` is a place in a map or a world. Throws a Damage.
  Project(Location map, Context& context);

  /// The project's own record, if there is a project.
  const std::optional<Record>& root() const { return root_; }

  /// The members of the class of that name that may be used as `use`, which is a word of Tiled's
  /// `useAs`, such as `layer`. Several classes can have one name.
  std::optional<Node> members_of(std::string_view class_name, std::string_view use) const;

  std::optional<Record> find_enum(std::string_view name) const;

  /// Whether a class or an enum of that name can be the type of a property.
  bool has_property_type(std::string_view name) const {
    return find_class(name, "property") || find_enum(name);
  }

 private:
  void read_project(Location map, Context& context);
  void add_object_types(Node file);
  std::optional<Record> find_class(std::string_view name, std::string_view use) const;

  std::optional<Record> root_;
  std::multimap<std::string_view, Record> types_;
  std::map<std::string_view, Record> object_types_;
};

}  // namespace worldbake::baker::editors::tiled
