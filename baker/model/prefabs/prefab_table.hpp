#pragma once

#include <map>
#include <span>
#include <vector>

#include "baker/base/support/arena.hpp"
#include "baker/input/tree/name_table.hpp"
#include "baker/model/prefabs/written_object.hpp"
#include "baker/model/sections/sections.hpp"

namespace worldbake::baker {

class WrittenObjectReader;

/// A world's prefabs, each with its type worked out. Their values are not yet read.
class PrefabTable {
 public:
  /// Prefabs that use or contain each other in a cycle are reported, and are left broken and empty.
  PrefabTable(const Sections& sections, const Schema& schema, Up up, Diagnostics& diagnostics);

  /// Finds a prefab. If there is none, this reports it and returns null.
  const Prefab* find(const Mention& name, Diagnostics& diagnostics) const;

  /// The declared prefabs, each after all the prefabs that it uses.
  std::span<const Prefab* const> in_order() const { return order_; }

  /// Empties a prefab that has a mistake, so that its users neither repeat the error nor cause
  /// more.
  void give_up_on(const Prefab& prefab);

  /// Notes why the profile leaves a prefab out, or with null that it does not.
  void set_omission(const Prefab& prefab, const Omission* omission) {
    prefabs_[prefab.number].omission = omission;
  }

 private:
  void declare(const Declarations& declarations, Diagnostics& diagnostics);
  void add_scene(Node list, Prefab& user, const WrittenObjectReader& reader);
  void order(Diagnostics& diagnostics);
  void find_types(Diagnostics& diagnostics);

  Arena arena_;
  std::vector<Prefab> prefabs_;  ///< The declared ones come first.
  std::size_t declared_count_ = 0;
  /// A scene is a prefab with no name, which its users have as their last base.
  std::map<const SourceFile*, const Prefab*> scenes_;
  std::vector<const Prefab*> order_;
  NameTable<const Prefab*> names_;
};

}  // namespace worldbake::baker
