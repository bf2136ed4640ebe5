#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "cli/comparing/difference.hpp"
#include "formats/saves/scene_plan.hpp"
#include "runtime-loader/objects/saves/save_mapper.hpp"
#include "runtime-loader/objects/state/assigner.hpp"

namespace worldbake::cli {
namespace {

using detail::SaveMapper;
using detail::Spot;
using detail::TypeRecord;

constexpr const char* is_gone = "is removed, or renamed without 'was'";
constexpr const char* field_is_gone = "is removed, no longer saved, or renamed without 'was'";

class BreakSearch {
 public:
  BreakSearch(Bake& before, const Bake& after, Names& names)
      : before_(before),
        after_(after),
        names_(names),
        rules_(after.objects.rules),
        mapper_(after.folder.manifest(), after.objects.rules, after.layout) {}

  std::vector<SaveBreak> run() {
    for (const std::uint64_t id : before_.objects.rules.ids) {
      check_object({id});
    }
    if (before_.objects.figures.record.max_spawned != 0) {
      check_spawning();
    }
    return {breaks_.begin(), breaks_.end()};
  }

 private:
  // The names of all chunks are read, because an object can lose its saved fields while its chunk
  // stays the same.
  void read_all_names() {
    for (const detail::LevelRecord* record : before_.folder.level_records()) {
      const BakedLevel& level = before_.folder.level(*record);
      for (const detail::ChunkRecord& chunk : level.directory.chunks) {
        FileReader& reader = before_.folder.reader();
        reader.add_names(reader.head(level.file_of(chunk)), names_);
      }
    }
  }

  std::string name_of(Id id) {
    if (!names_.find(id) && !std::exchange(has_all_names_, true)) {
      read_all_names();
    }
    const std::string name = names_.text_of(id);
    return name.starts_with(':') ? name.substr(1) : name;
  }

  bool is_prefab(Id id) const {
    return std::ranges::binary_search(before_.objects.rules.prefabs, id.value, {},
                                      &detail::PrefabHome::prefab);
  }

  void check_spawning() {
    const std::span prefabs = before_.objects.rules.prefabs;
    const detail::Manifest& manifest = before_.folder.manifest();
    for (const detail::PrefabHome& home : prefabs) {
      const Id prefab = rules_.current_id({home.prefab});
      if (rules_.owners_of(prefab).empty()) {
        breaks_.insert({name_of({home.prefab}),
                        "is a prefab that can be spawned, and is removed, no longer baked, or "
                        "renamed without 'was'"});
      } else if (!rules_.can_spawn(prefab, {home.level})) {
        breaks_.insert(
            {name_of({home.prefab}), "can no longer be spawned in every level that it could"});
      }
    }
    for (const detail::LevelRecord& record : manifest.levels) {
      const Id level = id_of(manifest.name_of(record));
      const auto can_spawn = [&](const auto& home) {
        return before_.objects.rules.can_spawn({home.prefab}, level);
      };
      if (mapper_.find_level(level).empty() && std::ranges::any_of(prefabs, can_spawn)) {
        breaks_.insert({std::string(manifest.name_of(record)),
                        "is a level that is removed, with what was spawned in it"});
      }
    }
    if (!prefabs.empty() &&
        after_.objects.figures.record.max_spawned < before_.objects.figures.record.max_spawned) {
      breaks_.insert({"settings.max_spawned",
                      "is lower, so a save with more spawned objects would be refused"});
    }
  }

  void check_object(Id id) {
    const SaveMapper::Owners before = before_.objects.rules.owners_of(id);
    const SaveMapper::Owners after = rules_.owners_of(rules_.current_id(id));
    if (after.empty()) {
      if (!is_prefab(id)) {
        breaks_.insert(
            {name_of(id), "is removed, renamed without 'was', or left with no saved field"});
      }
      return;
    }
    if (!checked_.emplace(before.data(), after.data()).second) {
      return;
    }
    for (const std::uint32_t index : before) {
      const TypeRecord& owner = before_.schema().types[index];
      const bool is_component = owner.kind == Kind::structure;
      std::vector<std::uint64_t> path(is_component ? 1 : 0, owner.name_hash);
      if (before_.layout.part_size(owner) <= detail::plan::largest_part) {
        check_leaves(detail::PartLayout::root(owner), std::string(before_.schema().name_of(owner)),
                     is_component, path, after);
      }
    }
  }

  std::string label_of(const std::string& outer, const Spot& field) const {
    return fmt::format("{}.{}", outer,
                       before_.layout.field_of(*field.rule).name.of(before_.schema().text));
  }

  void check_leaves(const Spot& record, const std::string& label, bool is_component,
                    std::vector<std::uint64_t>& path, SaveMapper::Owners after) {
    before_.layout.for_each_field(record, [&](const Spot& field) {
      path.push_back(field.rule->name_hash);
      if (!field.is_leaf()) {
        check_leaves(field, label_of(label, field), is_component, path, after);
      } else {
        const detail::SavedField saved{is_component, std::as_bytes(std::span(path)), {}};
        check_value(field, mapper_.find_target(after, saved).leaf, label_of(label, field));
      }
      path.pop_back();
    });
  }

  void check_value(const Spot& before, const Spot& after, const std::string& label) {
    if (!after) {
      breaks_.insert({label, field_is_gone});
      return;
    }
    const Kind kind = before.type->kind;
    if (after.type->kind == Kind::optional) {
      check_value(kind == Kind::optional ? before_.layout.content(before) : before,
                  after_.layout.content(after), label);
    } else if (!can_hold(before, after) || is_narrower_link(*before.type, *after.type)) {
      breaks_.insert({label, "has a new type or bounds that cannot hold every old value"});
    } else if (kind == Kind::list) {
      check_value(before_.layout.item(before, 0), after_.layout.item(after, 0), label);
    } else if (kind == Kind::structure && checked_.emplace(before.type, after.type).second) {
      const std::string name(before_.schema().name_of(*before.type));
      before_.layout.for_each_field(before, [&](const Spot& field) {
        check_value(field, detail::find_field(after_.layout, rules_, after, field.rule->name_hash),
                    label_of(name, field));
      });
    } else if (kind == Kind::enumeration || kind == Kind::flags) {
      check_constants(*before.type, *after.type);
    }
  }

  /// A type that the new bake does not have is taken to have been renamed.
  bool is_narrower_link(const TypeRecord& before, const TypeRecord& after) const {
    const TypeRecord* wanted = after_.schema().element_of(after);
    if ((after.kind != Kind::ref && after.kind != Kind::prefab) || wanted == nullptr) {
      return false;
    }
    const TypeRecord* allowed = before_.schema().element_of(before);
    const std::uint32_t index = allowed != nullptr ? after_.schema().find(allowed->name_hash) : 0;
    return allowed == nullptr ||
           (index != detail::no_index && index - after.element >= wanted->family_size);
  }

  void check_constants(const TypeRecord& before, const TypeRecord& after) {
    const detail::SchemaView& schema = before_.schema();
    for (const detail::ConstantRecord& constant : before.members.of(schema.constants)) {
      const std::string_view name = constant.name.of(schema.text);
      if (detail::find_constant(after_.schema(), rules_, after, detail::hash(name)) == nullptr) {
        breaks_.insert({fmt::format("{}.{}", schema.name_of(before), name), is_gone});
      }
    }
  }

  Bake& before_;
  const Bake& after_;
  Names& names_;
  bool has_all_names_ = false;
  const detail::SaveRules& rules_;
  SaveMapper mapper_;
  std::set<std::pair<const void*, const void*>> checked_;
  std::set<SaveBreak> breaks_;
};

}  // namespace

std::vector<SaveBreak> find_save_breaks(Bake& before, const Bake& after, Names& names) {
  return BreakSearch(before, after, names).run();
}

}  // namespace worldbake::cli
