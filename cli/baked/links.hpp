#pragma once

#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cli/baked/baked_folder.hpp"
#include "cli/baked/expansion.hpp"

namespace worldbake::cli {

/// A value that names an object, a prefab or a resource.
struct Link {
  Kind kind = Kind::ref;
  Id target;
  ResourceKind resource_kind = ResourceKind::raw;
  bool is_hard = false;
  Id owner;                     ///< Zero for scenery.
  std::size_t owner_index = 0;  ///< The index of the value's object among the chunk's objects.
  std::string_view owner_type;
  std::string_view field_type;  ///< The type or struct of the innermost field that holds the value.
  std::string_view field;
};

/// The fields that a world declares `hard`. It lives no longer than the folder.
class HardFields {
 public:
  explicit HardFields(BakedFolder& folder);

  /// `type` names an object type or a struct that has the field, its own or inherited.
  bool contains(std::string_view type, std::string_view field) const {
    return fields_.contains({type, field});
  }

 private:
  std::set<std::pair<std::string_view, std::string_view>> fields_;
};

/// Finds the links in baked objects. Its results live as long as the folder.
class LinkFinder {
 public:
  explicit LinkFinder(BakedFolder& folder) : hard_fields_(folder) {}

  std::vector<Link> links_of(const BakedChunk& chunk) const;

 private:
  struct Walk;

  void add_links(const Value& value, Link link, Walk& walk) const;

  HardFields hard_fields_;
};

}  // namespace worldbake::cli
