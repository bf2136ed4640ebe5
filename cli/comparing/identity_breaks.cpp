// Any named object can be destroyed, moved or woken, so each can be in a save. One that is simply
// removed takes those changes with it, and nothing is lost. But one that is still there under
// another id comes back as it was baked, and one that a saved link names leaves that link dangling.

#include <cmath>
#include <map>
#include <tuple>

#include "cli/comparing/break_search.hpp"

namespace worldbake::cli {
namespace {

using detail::no_index;
using detail::TypeRecord;

/// Two objects stand in one place if their positions round to the same multiple of this.
constexpr double position_step = 1.0 / 64;

bool can_name(const detail::SchemaView& schema, const TypeRecord& link, std::uint32_t type) {
  const TypeRecord* wanted = schema.element_of(link);
  return wanted == nullptr || type - link.element < wanted->family_size;
}

/// Checks one object or prefab against the saved links of a kind. `new_type` is `no_index` if it
/// has gone.
void check_target(BreakSearch& search, Kind kind, Id id, std::uint32_t type,
                  std::uint32_t new_type) {
  for (const auto& [link, new_link] : search.saved_links) {
    if (link->kind != kind || !can_name(search.before.schema(), *link, type)) {
      continue;
    }
    if (new_type == no_index) {
      search.add(search.name_of(id), std::string(is_gone) + ", and a saved field could name it");
    } else if (!can_name(search.after.schema(), *new_link, new_type)) {
      search.add(search.name_of(id),
                 "has a new type that does not suit a saved field which could name it");
    }
  }
}

void check_prefab_targets(BreakSearch& search) {
  const detail::SaveRules& rules = search.before.objects.rules;
  for (const detail::PrefabHome& home : rules.prefabs) {
    const std::span owners = rules.owners_of({home.prefab});
    const std::span new_owners =
        search.after.objects.rules.owners_of(search.successor_of({home.prefab}));
    if (!owners.empty()) {
      check_target(search, Kind::prefab, {home.prefab}, owners[0],
                   new_owners.empty() ? no_index : new_owners[0]);
    }
  }
}

/// An object that has gone is reported for its saved fields if it has any, or with its level.
bool is_reported_already(const BreakSearch& search, const Turnover& turnover, Id id) {
  const auto found = turnover.removed.find(id);
  return !search.before.objects.rules.owners_of(id).empty() ||
         (found != turnover.removed.end() &&
          search.mapper.find_level(id_of(found->second.level)) == no_index);
}

/// The objects that no save of the old bake leads to, by all that could give a rename away.
class Newcomers {
 public:
  Newcomers(BreakSearch& search, const Turnover& turnover)
      : search_(search), names_(turnover.names) {
    NamedTypes unclaimed = search.after.named_types();
    for (const auto& [id, type] : search.before.named_types()) {
      unclaimed.erase(search.successor_of({id}).value);
    }
    for (const auto& [id, type] : unclaimed) {
      if (search.after.objects.rules.saved_id({id}) != Id{id}) {
        fingerprinted_types_.insert(type);
      }
    }
    for (const auto& [id, sighting] : turnover.added) {
      if (const auto found = unclaimed.find(id.value); found != unclaimed.end()) {
        places_.insert(place_of(found->second, id_of(sighting.level), sighting));
        bare_names_.emplace(found->second, names_.bare_text_of(id));
      }
    }
  }

  /// Whether one has the type of an object that has gone, and its place or its name.
  bool has_one_like(Id id, std::uint32_t old_type, const Turnover& turnover) const {
    const std::uint32_t type =
        search_.after.find_type(search_.before.schema().types[old_type].name_hash);
    if (search_.before.objects.rules.saved_id(id) != id) {
      return fingerprinted_types_.contains(type);
    }
    const auto found = turnover.removed.find(id);
    if (found == turnover.removed.end()) {
      return false;
    }
    const Id level = search_.after.objects.rules.current_level(id_of(found->second.level));
    return places_.contains(place_of(type, level, found->second)) ||
           bare_names_.contains({type, names_.bare_text_of(id)});
  }

 private:
  using Place = std::tuple<std::uint32_t, Id, double, double, double>;

  static Place place_of(std::uint32_t type, Id level, const Sighting& sighting) {
    const auto& [x, y, z] = sighting.position;
    return {type, level, std::round(x / position_step), std::round(y / position_step),
            std::round(z / position_step)};
  }

  BreakSearch& search_;
  const Names& names_;
  std::set<std::uint32_t> fingerprinted_types_;
  std::set<Place> places_;
  std::set<std::pair<std::uint32_t, std::string>> bare_names_;
};

}  // namespace

void find_identity_breaks(BreakSearch& search, const Turnover& turnover) {
  const NamedTypes& new_types = search.after.named_types();
  const Newcomers newcomers(search, turnover);
  for (const auto& [key, type] : search.before.named_types()) {
    const Id id{key};
    const auto found = new_types.find(search.successor_of(id).value);
    const bool has_gone = found == new_types.end();
    if (has_gone && is_reported_already(search, turnover, id)) {
      continue;
    }
    if (has_gone && newcomers.has_one_like(id, type, turnover)) {
      search.add(search.name_of(id),
                 "seems to be renamed without 'was', so a save would forget that it was destroyed, "
                 "moved or woken");
    } else {
      check_target(search, Kind::ref, id, type, has_gone ? no_index : found->second);
    }
  }
  check_prefab_targets(search);
}

}  // namespace worldbake::cli
