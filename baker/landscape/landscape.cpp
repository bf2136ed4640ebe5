#include "baker/landscape/landscape.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"

namespace worldbake::baker {
namespace {

/// Sets aside the groups that the profile has thinned to nothing, or all if it leaves their prefab
/// out.
void set_absent_groups_aside(CopySet& set) {
  for (CopyGroup& group : std::exchange(set.groups, {})) {
    if (group.packed.empty() || set.prefab->omission != nullptr) {
      set.absent_groups.push_back({group.cell, {}, group.state_size});
    } else {
      set.groups.push_back(std::move(group));
    }
  }
}

}  // namespace

bool has_landscape(const Sections& sections) {
  return std::ranges::any_of(sections.levels, [](const auto& entry) {
    const LevelSections& level = entry.second;
    return !level.terrain.empty() || !level.copies.empty() ||
           std::ranges::any_of(level.layers, [](const auto& layer) {
             return layer.second.body.find("stands_in_for").has_value();
           });
  });
}

void Landscape::lay_out(const LevelSections& sections, Level& level,
                        const LandscapeContext& context) {
  for (const auto& [name, declaration] : sections.terrain) {
    std::optional<TerrainEntry> read = read_terrain(name, declaration, level, context);
    if (!read || context.diagnostics.failed()) {
      continue;
    }
    const TerrainEntry& terrain = terrains_.emplace_back(std::move(*read));
    for (const Patch& patch : add_patches(terrain, level, context)) {
      scenery_[&level][{terrain.grid.layer->name.name, patch.cell}].patches.push_back(patch);
    }
  }
  for (const auto& [name, declaration] : sections.copies) {
    add_set(declaration.section == "scatter"
                ? scatter_copies(name, declaration, level, context)
                : list_copies(name, declaration, level, tables_.emplace_back(), context),
            level, context);
  }
}

void Landscape::add_set(std::optional<CopySet> set, Level& level, const LandscapeContext& context) {
  for (const CopySet& other : sets_) {
    if (set && other.level == &level && other.first_name == set->first_name) {
      context.diagnostics.error(
          set->name.place,
          fmt::format("{} and {} were both first called {}, so saves could not tell them apart",
                      quote(other.name.name), quote(set->name.name), quote(set->first_name)),
          {{other.name.place, "the other is here"}});
    }
  }
  if (!set || context.diagnostics.failed()) {
    return;
  }
  set_absent_groups_aside(*set);
  const CopySet& kept = sets_.emplace_back(std::move(*set));
  add_instances(kept, level, context);
  for (const CopyGroup& group : kept.groups) {
    scenery_[&level][{kept.grid.layer->name.name, group.cell}].groups.emplace_back(&kept, &group);
  }
}

void Landscape::stand_in(Level& level, const ObjectIndex& objects,
                         const LandscapeContext& context) {
  if (!context.diagnostics.failed()) {
    add_stand_ins(level, scenery_[&level], thinned_, objects, context);
  }
}

}  // namespace worldbake::baker
