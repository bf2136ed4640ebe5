#pragma once

// The search for what some save of one bake would lose if it were restored in another. It finds
// where each thing goes with the same code that restores saves.

#include <cstdint>
#include <set>
#include <string>
#include <utility>

#include "cli/comparing/difference.hpp"
#include "runtime-loader/objects/saves/save_mapper.hpp"

namespace worldbake::cli {

inline constexpr const char* is_gone = "is removed, or renamed without 'was'";

/// What the steps of the search share.
class BreakSearch {
 public:
  BreakSearch(Bake& old_bake, Bake& new_bake, Names& names)
      : before(old_bake), after(new_bake), names_(names) {}

  /// The name of an object or a prefab of either bake.
  std::string name_of(Id id);

  /// The id in the new bake that a save of the old bake leads to.
  Id successor_of(Id id) const {
    return after.objects.rules.current_id(before.objects.rules.saved_id(id));
  }

  void add(std::string subject, std::string problem) {
    breaks.insert({std::move(subject), std::move(problem)});
  }

  Bake& before;
  Bake& after;
  const detail::SaveMapper mapper = after.save_mapper();
  std::set<SaveBreak> breaks;

  /// The type that each saved ref or prefab field has in the old bake and in the new.
  std::set<std::pair<const detail::TypeRecord*, const detail::TypeRecord*>> saved_links;
  /// The most by which the room for the saved fields of any type or struct is multiplied.
  double growth = 1;

 private:
  Names& names_;
  bool has_all_names_ = false;
};

/// Checks the objects that have saved fields or are in prefabs. It also fills in `saved_links` and
/// `growth`, which the later steps need.
void find_field_breaks(BreakSearch& search);

/// Checks for likely renames, and for the targets of saved links.
void find_identity_breaks(BreakSearch& search, const Turnover& turnover);

/// Checks for copies that have been replaced by others.
void find_copy_breaks(BreakSearch& search, const Turnover& turnover);

/// Checks that the new state store holds any save that the old one could.
void find_store_breaks(BreakSearch& search);

}  // namespace worldbake::cli
