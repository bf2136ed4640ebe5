#include <algorithm>
#include <map>

#include "baker/output/saves/scene_tables.hpp"

namespace worldbake::baker {
namespace {

using detail::Tag;

/// The tables that give the type of each listed object, and those of its saved components.
struct OwnerTables {
  std::vector<std::uint64_t> ids;
  std::vector<std::uint32_t> shapes;
  std::vector<detail::Range> lists;
  std::vector<std::uint32_t> owners;
};

/// Each id that is to be listed, with its type group, sorted by id.
std::vector<std::pair<std::uint64_t, const TypeGroup*>> ids_to_list(const Levels& levels,
                                                                    const RuleTable& rules) {
  std::vector<std::pair<std::uint64_t, const TypeGroup*>> ids;
  const auto add = [&](std::span<const TypeGroup> groups, bool even_with_nothing_saved) {
    for (const TypeGroup& group : groups) {
      if (even_with_nothing_saved || saved_bytes(group, rules) != 0) {
        std::ranges::for_each(group.ids, [&](std::uint64_t id) { ids.emplace_back(id, &group); });
      }
    }
  };
  for (const Level& level : levels) {
    for (const auto& [name, chunk] : level.chunks) {
      add(chunk.summary.groups, false);
    }
    for (const auto& [name, prefab] : level.prefabs) {
      add(prefab.summary.groups, true);
    }
    add(level.changed_objects, false);
  }
  const auto id_of_entry = [](const auto& entry) { return entry.first; };
  std::ranges::stable_sort(ids, {}, id_of_entry);
  const auto is_same = [](const auto& one, const auto& other) { return one.first == other.first; };
  ids.erase(std::unique(ids.begin(), ids.end(), is_same), ids.end());
  return ids;
}

OwnerTables list_owners(const Levels& levels, const SchemaTables& tables, const RuleTable& rules) {
  OwnerTables result;
  std::map<std::vector<std::uint32_t>, std::uint32_t> known;
  std::vector<std::uint32_t> owners;
  for (const auto& [id, group] : ids_to_list(levels, rules)) {
    owners.assign(1, tables.indices[group->type]);
    for (const std::uint32_t component : group->saved_components) {
      owners.push_back(tables.indices[component]);
    }
    const auto [shape, is_new] = known.try_emplace(owners, result.lists.size());
    if (is_new) {
      result.lists.push_back({static_cast<std::uint32_t>(result.owners.size()),
                              static_cast<std::uint32_t>(owners.size())});
      result.owners.insert(result.owners.end(), owners.begin(), owners.end());
    }
    result.ids.push_back(id);
    result.shapes.push_back(shape->second);
  }
  return result;
}

std::vector<detail::PrefabHome> list_prefabs(const Levels& levels) {
  std::vector<detail::PrefabHome> homes;
  for (const Level& level : levels) {
    for (const auto& [name, prefab] : level.prefabs) {
      homes.push_back({id_of("", name).value, id_of(level.name.name).value});
    }
  }
  std::ranges::sort(homes);
  return homes;
}

std::vector<detail::CopyGroupRecord> list_copy_groups(const Levels& levels) {
  std::vector<detail::CopyGroupRecord> groups;
  for (const Level& level : levels) {
    groups.insert(groups.end(), level.copy_groups.begin(), level.copy_groups.end());
  }
  std::ranges::sort(groups, {}, &detail::CopyGroupRecord::id);
  return groups;
}

}  // namespace

std::uint64_t saved_bytes(const TypeGroup& group, const RuleTable& rules) {
  std::uint64_t size = rules.block_sizes[group.type];
  for (const std::uint32_t component : group.saved_components) {
    size += rules.block_sizes[component];
  }
  return size;
}

std::vector<detail::SwitchRecord> list_switches(const Levels& levels) {
  std::vector<detail::SwitchRecord> switches;
  for (const Level& level : levels) {
    for (const auto& [name, layer] : level.layers) {
      if (layer.enabled) {
        switches.push_back(
            {id_of(level.name.name).value, id_of(name).value, *layer.enabled ? 1U : 0U});
      }
    }
  }
  std::ranges::sort(switches);
  return switches;
}

std::optional<OutputFile> make_objects_file(const Model& model, const SchemaTables& tables,
                                            const RuleTable& rules, const HomeTables& homes,
                                            std::string_view travel_level) {
  const std::vector<detail::SwitchRecord> switches = list_switches(model.levels);
  const std::vector<detail::RenameRecord> renames = list_renames(model);
  const std::vector<detail::PrefabHome> prefabs = list_prefabs(model.levels);
  const std::vector<detail::CopyGroupRecord> groups = list_copy_groups(model.levels);
  if (rules.rules.empty() && renames.empty() && homes.homes.empty() && switches.empty() &&
      groups.empty() && !model.overlay) {
    return std::nullopt;
  }
  const OwnerTables owners = list_owners(model.levels, tables, rules);
  FileWriter file(detail::FileKind::objects);
  file.add_section(Tag::rules, rules.rules);
  file.add_section(Tag::defaults, rules.defaults);
  file.add_section(Tag::renames, renames);
  file.add_section(Tag::prefabs, prefabs);
  file.add_section(Tag::layers, switches);
  file.add_section(Tag::object_ids, owners.ids);
  file.add_section(Tag::shapes, owners.shapes);
  file.add_section(Tag::owner_lists, owners.lists);
  file.add_section(Tag::owners, owners.owners);
  file.add_section(Tag::homes, homes.homes);
  file.add_section(Tag::named_ids, homes.ids);
  file.add_section(Tag::named_types, homes.types);
  file.add_section(Tag::layer_uses, homes.layer_uses);
  file.add_section(Tag::layer_names, homes.layer_names);
  file.add_section(Tag::fingerprints, homes.fingerprints);
  file.add_section(Tag::travel_level, travel_level);
  if (!groups.empty()) {
    file.add_section(Tag::copy_groups, groups);
  }
  return file.finish();
}

}  // namespace worldbake::baker
