#include <algorithm>

#include <fmt/format.h>

#include "cli/comparing/break_search.hpp"

namespace worldbake::cli {
namespace {

void read_all_names(BakedFolder& folder, Names& names) {
  for (const detail::LevelRecord* record : folder.level_records()) {
    const BakedLevel& level = folder.level(*record);
    for (const detail::ChunkRecord& chunk : level.directory.chunks) {
      folder.reader().add_names(folder.reader().head(level.file_of(chunk)), names);
    }
  }
}

void find_level_breaks(BreakSearch& search) {
  BakedFolder& folder = search.before.folder;
  if (!search.mapper.is_own_world(folder.world_name())) {
    search.add(std::string(folder.world_name()),
               "is a world that is renamed without 'was', so all its saves would be refused");
  }
  for (const detail::LevelRecord* record : folder.level_records()) {
    const BakedLevel& level = folder.level(*record);
    if (search.mapper.find_level(id_of(level.name)) == detail::no_index) {
      search.add(std::string(level.name), std::string("is a level that ") + is_gone);
      continue;
    }
    for (const detail::LayerRecord& layer : level.directory.layers) {
      const std::string_view name = layer.name.of(level.directory.text);
      if (layer.is_switchable != 0 &&
          search.mapper.find_switch(id_of(level.name), id_of(name)) == detail::no_index) {
        search.add(fmt::format("{}:{}", level.name, name),
                   "is a layer that is removed, can no longer be switched, or is renamed without "
                   "'was'");
      }
    }
  }
}

void find_prefab_breaks(BreakSearch& search) {
  const detail::SaveRules& rules = search.after.objects.rules;
  for (const detail::PrefabHome& home : search.before.objects.rules.prefabs) {
    const Id prefab = search.successor_of({home.prefab});
    if (rules.owners_of(prefab).empty()) {
      search.add(search.name_of({home.prefab}),
                 "is a prefab that can be spawned, and is removed, no longer baked, or renamed "
                 "without 'was'");
    } else if (!rules.can_spawn(prefab, rules.current_level({home.level}))) {
      search.add(search.name_of({home.prefab}),
                 "can no longer be spawned in every level that it could");
    }
  }
}

}  // namespace

// An object can lose its saved fields while its chunk stays the same, so its name may be unread.
std::string BreakSearch::name_of(Id id) {
  if (!names_.find(id) && !std::exchange(has_all_names_, true)) {
    read_all_names(before.folder, names_);
  }
  const std::string name = names_.text_of(id);
  return name.starts_with(':') ? name.substr(1) : name;
}

std::vector<SaveBreak> find_save_breaks(Bake& before, Bake& after, Turnover& turnover) {
  BreakSearch search(before, after, turnover.names);
  find_level_breaks(search);
  if (before.objects.figures.record.max_spawned != 0) {
    find_prefab_breaks(search);
  }
  find_field_breaks(search);
  find_identity_breaks(search, turnover);
  find_copy_breaks(search, turnover);
  find_store_breaks(search);
  return {search.breaks.begin(), search.breaks.end()};
}

}  // namespace worldbake::cli
