#pragma once

#include <span>
#include <vector>

#include "baker/base/support/arena.hpp"
#include "baker/input/tree/name_table.hpp"
#include "baker/model/prefabs/written_object.hpp"
#include "baker/model/sections/sections.hpp"

namespace worldbake::baker {

/// A world's prefabs, each with its type worked out. Their values are not yet read.
class PrefabTable {
 public:
  /// Prefabs that use or contain each other in a cycle are reported, and are left broken and empty.
  PrefabTable(const Declarations& declarations, const Schema& schema, Up up,
              Diagnostics& diagnostics);

  /// Finds a prefab. If there is none, this reports it and returns null.
  const Prefab* find(const Mention& name, Diagnostics& diagnostics) const;

  std::size_t size() const { return prefabs_.size(); }

  /// The prefabs, each after all the prefabs that it uses.
  std::span<const Prefab* const> in_order() const { return order_; }

  /// Empties a prefab that has a mistake, so that its users neither repeat the error nor cause
  /// more.
  void give_up_on(const Prefab& prefab);

 private:
  void declare(const Declarations& declarations, Diagnostics& diagnostics);
  void order(Diagnostics& diagnostics);
  void find_types(Diagnostics& diagnostics);

  Arena arena_;
  std::vector<Prefab> prefabs_;
  std::vector<const Prefab*> order_;
  NameTable<const Prefab*> names_;
};

}  // namespace worldbake::baker
