// Works out which specs make an object, and in what order.
//
// A lineage is a list: the object's prefabs, depth first and left to right, each after its own
// bases and only where it first occurs; and then the object's own specs. An object has one of
// those. A child has one more for each prefab or object that overrides it.
//
// Chains of prefabs can be thousands long, so nothing here walks a whole lineage. Each is a link to
// the lineage before it, with a summary of all that went before, and lineages that start alike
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

/// The specs that make one object. Later ones win. The empty lineage has no `spec`.
struct Lineage {
  using Children = std::span<const Lineage* const>;

  const Lineage* earlier = nullptr;
  const WrittenObject* written = nullptr;
  std::size_t own_count = 0;  ///< How many of the last specs are the object's own.
  bool is_lasting = true;     ///< Prefabs alone make it, so it lasts as long as its finder.
  bool is_broken = false;

  // The last spec that gives each key, or null.
  const WrittenObject* position = nullptr;
  const WrittenObject* rotation = nullptr;
  const WrittenObject* scale = nullptr;
  const WrittenObject* layer = nullptr;
  bool has_own_layer = false;

  const WrittenObject* narrowest = nullptr;  ///< The spec that names the most derived type.
  const WrittenObject* misfit =
      nullptr;                    ///< The first whose type is not in line with `narrowest`'s.
  bool has_disagreement = false;  ///< A spec's type and prefabs clash, which has been reported.

  // The nearest link, this one included, whose spec has that key.
  const Lineage* with_children = nullptr;
  const Lineage* with_earlier_names = nullptr;

  const PrefabSet* prefabs = nullptr;
  mutable std::optional<Children> children;  ///< Once the finder has been asked for them.
};

/// Makes lineages. One thread at a time.
class LineageFinder {
 public:
  /// Lineages that are not lasting live in `scratch`.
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

  /// What each lasting lineage becomes when a prefab, or a child's spec in one, is added to it.
  tsl::robin_map<std::pair<const Lineage*, const WrittenObject*>, const Lineage*, PointerHash>
      known_;
};

/// The most derived type that a lineage names; null if there is none. False if they do not lie on
/// one line of inheritance, or a `type` widens that of its prefabs, which is reported.
bool find_type(const Lineage& lineage, const Type*& type, Diagnostics& diagnostics);

}  // namespace worldbake::baker
