#include "formats/saves/save_rules.hpp"

#include <algorithm>
#include <utility>

#include "formats/file/manifest_records.hpp"
#include "worldbake/detail/search.hpp"

namespace worldbake::detail {
namespace {

std::uint64_t follow(std::span<const RenameRecord> renames, std::uint64_t key,
                     std::uint64_t otherwise) {
  const RenameRecord* found =
      find_sorted(renames, key, [](const RenameRecord& each) { return each.earlier; });
  return found != nullptr ? found->current : otherwise;
}

}  // namespace

std::optional<SaveRules> SaveRules::open(const Head& head, const SchemaView& schema) {
  const SaveRules file{
      head.table<RuleRecord>(Tag::rules),     head.section(Tag::defaults),
      head.table<RenameRecord>(Tag::renames), head.table<PrefabHome>(Tag::prefabs),
      head.table<SwitchRecord>(Tag::layers),  head.table<std::uint64_t>(Tag::object_ids),
      head.table<Range>(Tag::owner_lists),    head.table<std::uint32_t>(Tag::shapes),
      head.table<std::uint32_t>(Tag::owners)};
  const auto is_valid_rule = [&](const RuleRecord& rule) {
    return rule.field < schema.fields.size() &&
           schema.fields[rule.field].type < schema.types.size() &&
           rule.default_value.fits(file.defaults.size()) &&
           (&rule == file.rules.data() || (&rule - 1)->field < rule.field);
  };
  const auto is_owner = [&](std::uint32_t type) {
    return type < schema.types.size() &&
           (schema.types[type].kind == Kind::object || schema.types[type].kind == Kind::structure);
  };
  const bool is_valid =
      std::ranges::all_of(file.rules, is_valid_rule) && file.shapes.size() == file.ids.size() &&
      std::ranges::all_of(file.owners, is_owner) &&
      std::ranges::all_of(file.shapes, [&](auto at) { return at < file.owner_lists.size(); }) &&
      std::ranges::all_of(file.owner_lists, [&](Range of) { return of.fits(file.owners.size()); });
  return is_valid ? std::optional(file) : std::nullopt;
}

std::span<const std::uint32_t> SaveRules::owners_of(Id object) const {
  const std::uint64_t* found = find_sorted(ids, object.value, [](std::uint64_t id) { return id; });
  if (found == nullptr) {
    return {};
  }
  return owner_lists[shapes[static_cast<std::size_t>(found - ids.data())]].of(owners);
}

Id SaveRules::current_id(Id id) const {
  return {follow(renames, id.value, id.value)};
}

std::uint64_t SaveRules::current_name(std::uint64_t scope, std::uint64_t name_hash) const {
  return follow(renames, rename_key(scope, name_hash), name_hash);
}

std::uint32_t SaveRules::find_switch(Id level, Id layer) const {
  const SwitchRecord* found =
      find_sorted(switches, std::pair(level.value, layer.value),
                  [](const SwitchRecord& each) { return std::pair(each.level, each.layer); });
  return found != nullptr ? static_cast<std::uint32_t>(found - switches.data()) : no_index;
}

bool SaveRules::can_spawn(Id prefab, Id level) const {
  const auto is_loaded_by = [&](Id home) {
    return find_sorted(prefabs, PrefabHome{prefab.value, home.value},
                       [](const PrefabHome& each) { return each; }) != nullptr;
  };
  return is_loaded_by(level) || is_loaded_by(id_of(resident_level_name));
}

}  // namespace worldbake::detail
