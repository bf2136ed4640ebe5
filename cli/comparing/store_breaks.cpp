// A restore is refused only if the save needs more than the state store holds. So this works out
// the most that a save which fitted the old store can need of the new one. The sums are doubles,
// which cannot overflow, and are exact for every size that a store can have.

#include <algorithm>

#include "cli/comparing/break_search.hpp"
#include "formats/saves/scene_plan.hpp"
#include "runtime-loader/objects/state/state_store.hpp"

namespace worldbake::cli {
namespace {

namespace plan = detail::plan;

/// The room in the new store for all the saved fields of an object of the old bake.
double field_bytes_of(const BreakSearch& search, Id id) {
  double bytes = 0;
  for (const std::uint32_t owner : search.after.objects.rules.owners_of(search.successor_of(id))) {
    const std::uint64_t size = search.after.layout.part_size(search.after.schema().types[owner]);
    bytes += size != 0 ? static_cast<double>(detail::Block::room_for(size)) : 0;
  }
  return bytes;
}

/// The room in the new store for all the removed copies of the old bake.
double copies_bytes_of(BreakSearch& search) {
  const auto room_of = [](const detail::CopyGroupRecord& group) {
    return static_cast<double>(detail::Block::room_for(group.size));
  };
  const detail::SaveRules& rules = search.after.objects.rules;
  double bytes = 0;
  for (const detail::CopyGroupRecord& old : search.before.objects.rules.copy_groups) {
    if (const detail::CopyGroupRecord* group = rules.find_group(rules.current_id({old.id}))) {
      bytes += room_of(*group);
      search.growth = std::max(search.growth, room_of(*group) / room_of(old));
    }
  }
  return bytes;
}

double most_needed(BreakSearch& search) {
  const detail::SceneFigures& old = search.before.objects.figures;
  const NamedTypes& named = search.before.named_types();
  double named_bytes = copies_bytes_of(search);
  double largest_spawned = 0;
  for (const std::uint64_t id : search.before.objects.rules.ids) {
    const double bytes = field_bytes_of(search, {id});
    named.contains(id) ? named_bytes += bytes : largest_spawned = std::max(largest_spawned, bytes);
  }
  const plan::StoreLimits limits = plan::store_limits(old.extras, old.record.state_size);
  const std::uint64_t records = limits.shared_bytes / plan::parked_bytes;
  const bool can_spawn = old.extras.has_prefabs != 0 && old.record.max_spawned != 0;
  const std::uint64_t spawns = !can_spawn ? 0 : old.is_version_1 ? old.record.max_spawned : records;
  const std::uint64_t record_bytes =
      std::min<std::uint64_t>(records, named.size() + spawns) * plan::parked_bytes;
  return std::min(search.growth * old.record.state_size,
                  named_bytes + static_cast<double>(record_bytes) +
                      largest_spawned * static_cast<double>(std::min(spawns, limits.saved_spawns)));
}

}  // namespace

void find_store_breaks(BreakSearch& search) {
  const detail::SceneFigures& figures = search.after.objects.figures;
  if (most_needed(search) <= figures.record.state_size) {
    return;
  }
  if (figures.record.state_size == figures.extras.default_state_size &&
      figures.record.max_spawned < search.before.objects.figures.record.max_spawned) {
    search.add("settings.max_spawned",
               "is lower, so a save with many spawned objects would be refused");
  } else if (figures.record.state_size != figures.extras.default_state_size ||
             search.breaks.empty()) {
    // A default store shrinks with what has been removed, which is reported already.
    search.add("settings.state_size", "is too small for some saves, which would be refused");
  }
}

}  // namespace worldbake::cli
