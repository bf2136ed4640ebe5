#pragma once

#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "baker/base/support/arena.hpp"
#include "baker/model/objects/family_size.hpp"
#include "baker/model/objects/object.hpp"
#include "baker/model/objects/traits.hpp"
#include "baker/model/prefabs/lineage.hpp"
#include "baker/model/sections/profiles.hpp"

namespace worldbake::baker {

/// The types, prefabs and defaults that objects are built from. None of it changes while objects
/// are being built.
struct InheritedDefaults {
  const Schema& schema;
  const Profiles& profiles;
  ValueContext context;
  Defaults defaults{};
  std::vector<Traits> type_traits{};  ///< The index is `Type::number`.
};

using TagSet = std::set<std::string, std::less<>>;

/// Builds objects, each with all its descendants, from what is written for them. Only one thread at
/// a time may use a builder.
class FamilyBuilder {
 public:
  /// The objects live in `arena`, and what they inherit from prefabs in `lasting`.
  FamilyBuilder(InheritedDefaults& inherited, Arena& arena, Arena& lasting);

  /// Appends the object and then its descendants to `objects`. They point into `written`.
  void build(const WrittenObject& written, std::string_view level, std::vector<Object*>& objects);

  /// Appends the objects of a prefab that is baked on its own.
  void build(const Prefab& prefab, std::vector<Object*>& objects);

  /// Reports the mistakes in a prefab that no user of the prefab could mend. It returns false if
  /// the prefab is past a limit. `members` gets the traits of the prefab and of its descendants.
  bool check(const Prefab& prefab, TypedTraits& members);

  /// Why the profile leaves a prefab out, or null if it does not.
  const Omission* omission_of(const Prefab& prefab);

  /// The tags of all that has been built or checked since the last call. They are gathered only if
  /// a profile names tags.
  TagSet take_tags() { return std::exchange(tags_, {}); }

 private:
  struct Family {
    const WrittenObject& root;
    std::vector<Object*>* objects;  ///< This is null if the family is only being checked.
    TypedTraits* checked = nullptr;
    bool is_past_limit = false;
  };

  void add_root(Family& family, std::string_view name);
  void add(Family& family, const Lineage& lineage, std::string_view name, Object* parent);
  Traits merge_traits(const Lineage& lineage, const Type* type, TraitsMerger& merger,
                      const Traits*& inherited);
  const Traits& lasting_traits(const Lineage& lineage, const Type* type);
  void name_earlier_ids(const Lineage& lineage, Object& object);
  void check_complete(const Family& family, const WrittenObject& own, Object& object) const;
  std::string_view join(std::string_view head, char separator, std::string_view tail);

  const InheritedDefaults& inherited_;
  Diagnostics& diagnostics_;
  Arena& arena_;
  Arena& lasting_;
  TraitsMerger merger_;
  TraitsMerger shared_merger_;
  LineageFinder lineages_;
  FamilyMeasurer sizes_;
  TagSet tags_;
  /// What each lasting lineage makes of a type's traits, so that each prefab is read once for it.
  tsl::robin_map<std::pair<const Lineage*, const Type*>, const Traits*, PointerHash> merged_;
};

}  // namespace worldbake::baker
