#include "formats/saves/save_rules.hpp"

#include <algorithm>
#include <utility>

#include "formats/file/manifest_records.hpp"
#include "formats/saves/scene_plan.hpp"
#include "worldbake/detail/search.hpp"

namespace worldbake::detail {
namespace {

std::uint64_t follow(std::span<const RenameRecord> renames, std::uint64_t key,
                     std::uint64_t otherwise) {
  const RenameRecord* found =
      find_sorted(renames, key, [](const RenameRecord& each) { return each.earlier; });
  return found != nullptr ? found->current : otherwise;
}

/// Whether some records share out the entries in order, from the first on.
template <class Record>
bool share_out(std::span<const Record> records, std::size_t entry_count) {
  if (records.empty()) {
    return entry_count == 0;
  }
  return records.front().first_entry == 0 && records.back().first_entry <= entry_count &&
         std::ranges::is_sorted(records, {}, &Record::first_entry);
}

bool has_valid_homes(const SaveRules& file, std::size_t level_count, const SceneFigures& figures) {
  const std::uint32_t layer_count = figures.extras.layer_count;
  const auto is_valid_home = [&](const HomeRecord& home) {
    return home.level < level_count && (home.layer < layer_count || home.layer == no_index);
  };
  return file.named_ids.size() == figures.extras.named_count &&
         share_out(file.homes, file.named_ids.size()) &&
         share_out(file.named_types, file.named_ids.size()) &&
         std::ranges::all_of(file.homes, is_valid_home) &&
         std::ranges::all_of(file.layer_uses,
                             [&](LayerUse use) { return use.layer < layer_count; }) &&
         std::ranges::all_of(file.named_types, [&](NamedType named) {
           return named.type < figures.type_counts.size();
         });
}

bool is_valid_group(const CopyGroupRecord& group) {
  return group.size >= (group.is_listed != 0 ? plan::listed_copies_bytes(1) : 1);
}

}  // namespace

std::optional<SaveRules> SaveRules::open(const Head& head, const SchemaView& schema,
                                         std::size_t level_count, const SceneFigures& figures) {
  const SaveRules file{
      head.table<RuleRecord>(Tag::rules),        head.section(Tag::defaults),
      head.table<RenameRecord>(Tag::renames),    head.table<PrefabHome>(Tag::prefabs),
      head.table<SwitchRecord>(Tag::layers),     head.table<std::uint64_t>(Tag::object_ids),
      head.table<Range>(Tag::owner_lists),       head.table<std::uint32_t>(Tag::shapes),
      head.table<std::uint32_t>(Tag::owners),    head.table<HomeRecord>(Tag::homes),
      head.table<std::uint64_t>(Tag::named_ids), head.table<NamedType>(Tag::named_types),
      head.table<LayerUse>(Tag::layer_uses),     head.table<FingerprintRecord>(Tag::fingerprints),
      head.section(Tag::travel_level),           head.table<CopyGroupRecord>(Tag::copy_groups)};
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
      file.rules.size() == figures.record.rule_count &&
      file.switches.size() == figures.record.switch_count &&
      has_valid_homes(file, level_count, figures) &&
      std::ranges::all_of(file.copy_groups, is_valid_group) &&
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

Id SaveRules::saved_id(Id id) const {
  const FingerprintRecord* found =
      find_sorted(fingerprints, id.value, [](const FingerprintRecord& each) { return each.id; });
  return found != nullptr ? Id{found->fingerprint} : id;
}

const CopyGroupRecord* SaveRules::find_group(Id id) const {
  return find_sorted(copy_groups, id.value, [](const CopyGroupRecord& each) { return each.id; });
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
