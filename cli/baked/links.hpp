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
  std::size_t owner_index = 0;  ///< Its place among the chunk's objects.
  std::string_view owner_type;
  std::string_view field_type;  ///< The type or struct of the innermost field that holds it.
  std::string_view field;
};

/// Finds the links in baked objects. Its results live as long as the folder.
class LinkFinder {
 public:
  explicit LinkFinder(BakedFolder& folder);

  std::vector<Link> links_of(const BakedChunk& chunk) const;

 private:
  void add_links(const Value& value, Link link, std::size_t depth, Expansion& expansion,
                 std::vector<Link>& links) const;

  std::set<std::pair<std::string_view, std::string_view>> hard_fields_;  ///< With their types.
};

}  // namespace worldbake::cli
