// Merges the parts' objects files, with which a scene finds what is not loaded and restores saves.
// An object that an overlay has removed is in none of the merged tables, so a save that has it is
// treated as it would be after a patch.

#include <algorithm>
#include <tuple>

#include "formats/hashing/hash.hpp"
#include "runtime-loader/overlays/merging/merge.hpp"
#include "runtime-loader/overlays/support/head_writer.hpp"

namespace worldbake::detail {
namespace {

/// A record, and the part that has it. Of records that have one key, the first part's counts.
template <class Record>
struct FromPart {
  Record record;
  std::uint32_t part = 0;
};

class ObjectsFileMerger {
 public:
  explicit ObjectsFileMerger(Merge& merge) : merge_(merge), memory_(merge.memory) {}

  bool run() {
    if (!merge_rules() || !number_layers()) {
      return false;
    }
    merge_homes();
    merge_owners();
    return merge_.is_going() && write();
  }

 private:
  /// Sorts the records that `add_to(table, part)` gives for each part, and keeps one for each key.
  template <class Record, class KeyOf, class AddTo>
  std::span<Record> united(KeyOf key_of, AddTo add_to) {
    Table<FromPart<Record>> all(memory_);
    for (std::uint32_t part = 0; part < merge_.parts.size(); ++part) {
      add_to(merge_.parts[part], [&](const Record& record) { all.add({record, part}); });
    }
    all.sort(
        [&](const FromPart<Record>& each) { return std::pair(key_of(each.record), each.part); });
    all.drop_repeats([&](const FromPart<Record>& each) { return key_of(each.record); });
    std::span<Record> records;
    if (memory_.make(records, all.size())) {
      std::ranges::transform(all, records.begin(), &FromPart<Record>::record);
    }
    return records;
  }

  template <class Record, class KeyOf>
  std::span<Record> united(std::span<const Record> SaveRules::*table, KeyOf key_of) {
    return united<Record>(key_of, [&](const MergePart& part, const auto& add) {
      std::ranges::for_each(part.rules.*table, add);
    });
  }

  static const RuleRecord* rule_for(const MergePart& part, std::uint32_t field) {
    return find_sorted(part.rules.rules, field, [](const RuleRecord& rule) { return rule.field; });
  }

  /// An overlay's objects were listed, and given room, for the fields that were saved then.
  bool check_saved_fields(std::uint32_t number, std::span<const std::uint32_t> field_in_base) {
    const MergePart& part = merge_.parts[number];
    const auto saved_size = [](const RuleRecord* rule) {
      return rule != nullptr && rule->is_saved != 0 ? std::uint64_t{rule->max_length} + 1 : 0;
    };
    for (std::uint32_t field = 0; field < part.field_numbers.size(); ++field) {
      const std::uint32_t merged = part.field_numbers[field];
      if (merged != no_index && field_in_base[merged] != no_index &&
          saved_size(rule_for(part, field)) !=
              saved_size(rule_for(merge_.parts.front(), field_in_base[merged]))) {
        const SchemaView& schema = part.manifest.schema;
        return merge_.refuse(number, {"the field '", schema.fields[field].name.of(schema.text),
                                      "' is saved in another way now"});
      }
    }
    return true;
  }

  // A struct of the base's has defaults in an overlay if only the overlay has it in a saved value.
  bool merge_rules() {
    std::span<std::uint32_t> field_in_base;
    if (!memory_.make(field_in_base, merge_.schema.view.fields.size(), Life::passing, no_index)) {
      return false;
    }
    const std::span<const std::uint32_t> numbers = merge_.parts.front().field_numbers;
    for (std::uint32_t field = 0; field < numbers.size(); ++field) {
      if (numbers[field] != no_index) {
        field_in_base[numbers[field]] = field;
      }
    }
    for (std::uint32_t part = 1; part < merge_.parts.size(); ++part) {
      if (!check_saved_fields(part, field_in_base)) {
        return false;
      }
    }
    const auto key_of = [](const RuleRecord& rule) {
      return std::pair(rule.field, rule.default_value.count == 0);
    };
    rules_.append(united<RuleRecord>(key_of, [&](const MergePart& part, const auto& add) {
      for (RuleRecord rule : part.rules.rules) {
        rule.field = part.field_numbers[rule.field];
        if (rule.field != no_index) {
          rule.default_value = defaults_.append(rule.default_value.of(part.rules.defaults));
          add(rule);
        }
      }
    }));
    rules_.drop_repeats([](const RuleRecord& rule) { return rule.field; });
    return merge_.is_going();
  }

  bool number_layers() {
    layer_names_.add(hash("main"));
    for (const MergePart& part : merge_.parts) {
      for (const std::uint64_t name : part.layer_names) {
        if (name != hash("main")) {
          layer_names_.add(name);
        }
      }
    }
    if (!merge_.is_going()) {
      return false;
    }
    layer_names_.sort_from(1, std::identity());
    layer_names_.drop_repeats(std::identity());
    return true;
  }

  std::uint32_t layer_number(const MergePart& part, std::uint32_t layer) const {
    if (layer >= part.layer_names.size()) {
      return layer == no_index ? no_index : 0;
    }
    const std::uint64_t* found =
        find_sorted(layer_names_.items().subspan(1), part.layer_names[layer], std::identity());
    return found != nullptr ? static_cast<std::uint32_t>(found - layer_names_.items().data()) : 0;
  }

  // Until the ids are listed, `first_entry` is the home's index in its own part.
  void merge_homes() {
    Table<FromPart<HomeRecord>> all(memory_);
    for (std::uint32_t number = 0; number < merge_.parts.size(); ++number) {
      const MergePart& part = merge_.parts[number];
      for (std::uint32_t index = 0; index < part.rules.homes.size(); ++index) {
        const HomeRecord& home = part.rules.homes[index];
        const HomeRecord moved{home.name,
                               part.level_numbers[home.level],
                               part.units_of_homes[index],
                               layer_number(part, home.layer),
                               index,
                               home.is_prefab != 0 ? 1U : 0U};
        if (moved.level != no_index && moved.unit != no_index) {
          all.add({moved, number});
        }
      }
    }
    const auto key_of = [](const HomeRecord& home) {
      return std::tuple(home.level, home.is_prefab, home.unit);
    };
    all.sort([&](const auto& each) { return std::pair(key_of(each.record), each.part); });
    for (auto [home, part] : all) {
      const Range entries = merge_.parts[part].homes.entries_of(home.first_entry);
      home.first_entry = named_ids_.size();
      if (homes_.size() == 0 || key_of(homes_.items().back()) != key_of(home)) {
        homes_.add(home);
      }
      add_named_objects(merge_.parts[part], entries);
    }
  }

  void add_named_objects(const MergePart& part, Range entries) {
    for (std::uint32_t entry = entries.first; entry < entries.end(); ++entry) {
      const std::uint32_t type = part.type_numbers[part.homes.type_of(entry)];
      if (part.is_removed[entry] || type == no_index) {
        continue;
      }
      if (named_types_.size() == 0 || named_types_.items().back().type != type) {
        named_types_.add({named_ids_.size(), type});
      }
      named_ids_.add(part.rules.named_ids[entry]);
    }
  }

  bool is_alive(std::uint64_t id) const {
    const std::optional<PartObject> object = merge_.find_object({id}, merge_.parts.size());
    return object && !merge_.parts[object->part].is_removed[object->entry];
  }

  /// The types of an object come from its own part, and from each later one that has given it a
  /// component. Those of a prefab's object come from the first part that lists it.
  void list_owners(std::uint64_t id) {
    const std::optional<PartObject> object = merge_.find_object({id}, merge_.parts.size());
    const std::uint32_t first = owners_.size();
    const auto add = [&](std::uint32_t type) {
      const std::span own = owners_.since(first).of(owners_.items());
      if (type != no_index && std::ranges::find(own, type) == own.end()) {
        owners_.add(type);
      }
    };
    if (object) {
      const MergePart& part = merge_.parts[object->part];
      add(part.type_numbers[part.homes.type_of(object->entry)]);
    }
    for (const MergePart& part : merge_.parts.subspan(object ? object->part : 0)) {
      const std::span<const std::uint32_t> types = part.rules.owners_of({id});
      if (!types.empty() && (object || owners_.size() == first)) {
        std::ranges::for_each(types.subspan(object ? 1 : 0),
                              [&](std::uint32_t type) { add(part.type_numbers[type]); });
      }
    }
    share_owners_since(first);
  }

  /// Most objects have the same owners as one of the few lists before.
  void share_owners_since(std::uint32_t first) {
    constexpr std::uint32_t most_compared = 64;
    const std::span own = owners_.since(first).of(owners_.items());
    for (std::uint32_t list = 0; list < std::min(owner_lists_.size(), most_compared); ++list) {
      if (std::ranges::equal(own, owner_lists_[list].of(owners_.items()))) {
        owners_.shorten_to(first);
        return shapes_.add(list);
      }
    }
    shapes_.add(owner_lists_.size());
    owner_lists_.add(owners_.since(first));
  }

  void merge_owners() {
    ids_ = united<std::uint64_t>(std::identity(), [&](const MergePart& part, const auto& add) {
      for (const std::uint64_t id : part.rules.ids) {
        if (!merge_.find_object({id}, merge_.parts.size()) || is_alive(id)) {
          add(id);
        }
      }
    });
    std::ranges::for_each(ids_, [&](std::uint64_t id) { list_owners(id); });
  }

  /// An id that is in use means its present owner, whatever another part's `was` says.
  std::span<RenameRecord> merge_renames() {
    const auto key_of = [](const RenameRecord& each) { return each.earlier; };
    return united<RenameRecord>(key_of, [&](const MergePart& part, const auto& add) {
      for (const RenameRecord& each : part.rules.renames) {
        if (!is_alive(each.earlier)) {
          add(each);
        }
      }
    });
  }

  std::span<LayerUse> merge_layer_uses() {
    const auto key_of = [](const LayerUse& use) { return std::pair(use.level, use.layer); };
    return united<LayerUse>(key_of, [&](const MergePart& part, const auto& add) {
      for (std::size_t index = 0; index < part.rules.layer_uses.size(); ++index) {
        const LayerUse& use = part.rules.layer_uses[index];
        if (use.level < part.level_numbers.size() && part.level_numbers[use.level] != no_index) {
          add({part.level_numbers[use.level], layer_number(part, use.layer),
               part.rules_of_layer_uses[index]});
        }
      }
    });
  }

  bool write() {
    const auto id_of_record = [](const auto& each) { return each.id; };
    merge_.switches = united(&SaveRules::switches, [](const SwitchRecord& each) {
      return std::pair(each.level, each.layer);
    });
    const std::span head = write_head(
        FileKind::objects,
        {{Tag::rules, rules_.bytes()},
         {Tag::defaults, defaults_.bytes()},
         {Tag::renames, std::as_bytes(merge_renames())},
         {Tag::prefabs, std::as_bytes(united(&SaveRules::prefabs, std::identity()))},
         {Tag::layers, std::as_bytes(merge_.switches)},
         {Tag::object_ids, std::as_bytes(ids_)},
         {Tag::shapes, shapes_.bytes()},
         {Tag::owner_lists, owner_lists_.bytes()},
         {Tag::owners, owners_.bytes()},
         {Tag::homes, homes_.bytes()},
         {Tag::named_ids, named_ids_.bytes()},
         {Tag::named_types, named_types_.bytes()},
         {Tag::layer_uses, std::as_bytes(merge_layer_uses())},
         {Tag::layer_names, layer_names_.bytes()},
         {Tag::fingerprints, std::as_bytes(united(&SaveRules::fingerprints, id_of_record))},
         {Tag::copy_groups, std::as_bytes(united(&SaveRules::copy_groups, id_of_record))},
         {Tag::travel_level, merge_.travel.head}},
        0, memory_, Life::kept);
    if (!merge_.is_going()) {
      return false;
    }
    const FileName name = merge_.name_for(FileKind::objects, {});
    merge_.files.add({name, {}, head});
    merge_.scene = {name.content_hash(), seal_head(head).header().head_checksum, count_of(head),
                    rules_.size()};
    merge_.scene.switch_count = count_of(merge_.switches);
    merge_.scene_extras.named_count = named_ids_.size();
    merge_.scene_extras.layer_count = layer_names_.size();
    return merge_.is_going();
  }

  Merge& merge_;
  MergeMemory& memory_;
  Table<RuleRecord> rules_{memory_};
  Table<std::byte> defaults_{memory_};
  Table<std::uint64_t> layer_names_{memory_};
  Table<HomeRecord> homes_{memory_};
  Table<std::uint64_t> named_ids_{memory_};
  Table<NamedType> named_types_{memory_};
  std::span<std::uint64_t> ids_;
  Table<std::uint32_t> shapes_{memory_};
  Table<Range> owner_lists_{memory_};
  Table<std::uint32_t> owners_{memory_};
};

}  // namespace

bool merge_objects_files(Merge& merge) {
  return ObjectsFileMerger(merge).run();
}

}  // namespace worldbake::detail
