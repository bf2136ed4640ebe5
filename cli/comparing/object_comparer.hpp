#pragma once

// Compares one object with another. Whether they differ is decided by hashes, and the list of their
// changes goes down only into the values whose hashes differ. So a value that many objects share is
// gone through once, and beyond that the work is in proportion to the text of the changes.

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cli/comparing/difference.hpp"
#include "cli/comparing/value_hashes.hpp"

namespace worldbake::cli {

struct ObjectInChunk {
  Object object;
  std::string_view chunk;
};

/// Every page that it is shown must stay in memory, and `names` unchanged, for as long as it lives.
class ObjectComparer {
 public:
  explicit ObjectComparer(const Names& names) : names_(names), hashes_(names) {}

  /// A hash of all that an object is, apart from its id.
  std::uint64_t hash_of(const ObjectInChunk& entry);

  bool differ(const ObjectInChunk& before, const ObjectInChunk& after);

  /// Sorted by path, such as `fields.stats.hp`. Structs and maps are opened up; a list is one
  /// value.
  std::vector<ValueChange> changes_between(const ObjectInChunk& before, const ObjectInChunk& after);

 private:
  /// Something of the old bake, and the same thing of the new bake.
  template <class T>
  using Both = std::array<T, 2>;

  /// A side that lacks the value has none.
  using Values = Both<std::optional<Value>>;

  /// Fields, entries of a map or components, by name.
  using Members = std::map<std::string_view, Values>;

  /// The comparison of two objects that is under way.
  struct Walk {
    Both<Expansion> expansions;
    std::vector<ValueChange> changes;
  };

  std::uint64_t hash_of_contents(const Object& object);
  Both<std::uint64_t> hashes_of(const Values& values, Walk& walk);

  template <class Gather>
  const Members& members_that_differ(Both<std::uint64_t> hashes, Walk& walk, Gather gather);

  void add_changes(const std::string& path, const Values& values, Walk& walk);
  void add_component_changes(const Both<Object>& objects, Walk& walk);

  const Names& names_;
  ValueHashes hashes_;
  /// The key is the hashes of the two values that have these members.
  std::map<Both<std::uint64_t>, Members> differing_members_;
};

}  // namespace worldbake::cli
