// Works out which written objects make up an object, and in what order they apply.
//
// A *lineage* is a list of written objects. It starts with the object's prefabs, depth first and
// left to right, each after its own bases and only where it first occurs. Then comes what is
// written for the object itself. A root has one such entry. A child has one more for each prefab or
// object that overrides it.
//
// Chains of prefabs can be thousands long, so nothing here walks a whole lineage. Each lineage is a
// link to the lineage before it, with a summary of all that went before. Lineages that start alike
// share those links.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <tsl/robin_map.h>

#include "baker/base/support/arena.hpp"
#include "baker/base/support/pointer_hash.hpp"
#include "baker/model/prefabs/written_object.hpp"

namespace worldbake::baker {

struct PrefabSet;

/// The written objects that make up one object. Later ones win. The empty lineage has no written
/// object.
struct Lineage {
  using Children = std::span<const Lineage* const>;

  const Lineage* earlier = nullptr;
  const WrittenObject* written = nullptr;
  /// How many of the last entries are the object's own, and not its prefabs'.
  std::size_t own_count = 0;
  bool is_lasting = true;  ///< Prefabs alone make it, so it lasts as long as its finder.
  bool is_broken = false;

  // For each of these keys, the last entry that gives it, or null.
  const WrittenObject* position = nullptr;
  const WrittenObject* rotation = nullptr;
  const WrittenObject* scale = nullptr;
  const WrittenObject* layer = nullptr;
  const WrittenObject* ground = nullptr;
  bool has_own_layer = false;
  bool is_split = false;

  const WrittenObject* narrowest = nullptr;  ///< The entry that names the most derived type.
  const WrittenObject* misfit =
      nullptr;                    ///< The first whose type is not in line with `narrowest`'s.
  bool has_disagreement = false;  ///< An entry's type and prefabs clash, which has been reported.

  // For each of these keys, the nearest link whose entry has it. That may be this link.
  const Lineage* with_children = nullptr;
  const Lineage* with_earlier_names = nullptr;

  const PrefabSet* prefabs = nullptr;
  /// This is set once the finder has been asked for the children.
  mutable std::optional<Children> children;
};

/// Makes lineages. Only one thread at a time may use a finder.
class LineageFinder {
 public:
  /// The lineages that need not last as long as the bake live in `scratch`.
  LineageFinder(Arena& scratch, Diagnostics& diagnostics)
      : scratch_(scratch), diagnostics_(diagnostics) {}

  /// The lineage of an item of an `objects` list, or of a prefab that stands alone.
  const Lineage& of_root(const WrittenObject& written);

  /// The lineage of each of an object's children, with overrides merged by id.
  Lineage::Children children_of(const Lineage& lineage);

 private:
  const Lineage& of_prefabs(std::span<const PrefabUse> uses);
  const Lineage& with_prefab(const Lineage& start, const Prefab& prefab);
  const Lineage& with_written_child(const Lineage& lineage, const WrittenObject& written);
  const Lineage& overridden(const Lineage& child, const WrittenObject& written);
  Lineage::Children merge_children(const Lineage& link, Lineage::Children inherited);
  Lineage& add_link(const Lineage& earlier, const WrittenObject& written, bool is_own,
                    bool is_lasting);

  Arena& scratch_;
  Arena lasting_;
  Diagnostics& diagnostics_;

  /// What each lasting lineage becomes when a prefab, or a child that is written in a prefab, is
  /// added to it.
  tsl::robin_map<std::pair<const Lineage*, const WrittenObject*>, const Lineage*, PointerHash>
      known_;
};

/// Sets `type` to the most derived type that a lineage names, or to null if it names none. If the
/// types do not lie on one line of inheritance, or a `type` widens that of its prefabs, this
/// reports it and returns false.
bool find_type(const Lineage& lineage, const Type*& type, Diagnostics& diagnostics);

}  // namespace worldbake::baker
