// A save knows a removed copy by its group and its number. A group that has simply gone takes that
// with it, and nothing is lost. But if another group has put copies of the same prefab in its
// place, then what a player has cleared there is full again.

#include <cmath>
#include <tuple>

#include <fmt/format.h>

#include "cli/comparing/break_search.hpp"

namespace worldbake::cli {
namespace {

/// A level, a prefab, the size of a cell, and the cell's two indices.
using Plot = std::tuple<Id, Id, double, double, double>;

/// The plot of that size which holds the middle of a group's cell.
Plot plot_of(const GroupSighting& group, double size, const detail::SaveRules& rules) {
  const auto index = [&](double corner) { return std::floor((corner + group.size / 2) / size); };
  return {rules.current_level(id_of(group.level)), rules.current_id(group.prefab), size,
          index(group.corner[0]), index(group.corner[1])};
}

}  // namespace

void find_copy_breaks(BreakSearch& search, const Turnover& turnover) {
  const detail::SaveRules& rules = search.after.objects.rules;
  std::map<Id, GroupSighting> unclaimed = turnover.added_groups;
  for (const auto& [id, group] : turnover.removed_groups) {
    unclaimed.erase(rules.current_id(id));
  }
  std::set<double> sizes;
  std::set<Plot> replanted;
  for (const auto& [id, group] : unclaimed) {
    sizes.insert(group.size);
    replanted.insert(plot_of(group, group.size, rules));
  }
  for (const auto& [id, group] : turnover.removed_groups) {
    for (const double size : sizes) {
      if (rules.find_group(rules.current_id(id)) == nullptr &&
          replanted.contains(plot_of(group, size, rules))) {
        search.add(fmt::format("{}:{}", group.level, group.entry),
                   "has a new seed or cell_size, or is renamed without 'was', so a save would "
                   "forget which of its copies were removed");
      }
    }
  }
}

}  // namespace worldbake::cli
