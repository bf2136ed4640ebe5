// Finds the objects that each overlay names among those of the parts before it.
//
// What an overlay needs and the base no longer has makes it a misfit. What another overlay has
// removed does not, since a player could then never have the two together: a change to such an
// object does nothing, and a ref to it finds nothing.

#include <algorithm>
#include <tuple>

#include "formats/hashing/hash.hpp"
#include "runtime-loader/overlays/merging/merge.hpp"

namespace worldbake::detail {
namespace {

class ChangePlacer {
 public:
  explicit ChangePlacer(Merge& merge) : merge_(merge) {}

  bool run() {
    for (number_ = 1; number_ < merge_.parts.size(); ++number_) {
      if (!check_imports() || !add_changes() || !check_own_objects() || !check_own_prefabs()) {
        return false;
      }
    }
    // An overlay can put another object in the place of a target, so these wait for all of them.
    for (number_ = 1; number_ < merge_.parts.size(); ++number_) {
      add_hard_refs();
    }
    number_rounds();
    hard_refs_.sort([](const PlacedHardRef& each) { return each.holder; });
    merge_.changes = changes_.items();
    merge_.hard_refs = hard_refs_.items();
    return merge_.is_going();
  }

 private:
  const MergePart& overlay() const { return merge_.parts[number_]; }
  const MergePart& base() const { return merge_.parts.front(); }

  std::string_view name_at(Range name) const {
    return name.count != 0 ? name.of(overlay().overlay.text) : "(name stripped)";
  }

  bool& is_removed(PartObject object) const {
    return merge_.parts[object.part].is_removed[object.entry];
  }

  PartUnit chunk_of(PartObject object) const {
    const MergePart& part = merge_.parts[object.part];
    const HomeRecord& home = part.rules.homes[part.homes.home_of(object.entry)];
    return {part.level_numbers[home.level], object.part, home.unit};
  }

  bool is_of_type(std::uint32_t entry, std::uint64_t asked) const {
    const SchemaView& schema = base().manifest.schema;
    const std::uint32_t type = schema.find(asked);
    return asked == 0 || (type != no_index &&
                          base().homes.type_of(entry) - type < schema.types[type].family_size);
  }

  bool check_imports() {
    for (const ImportRecord& each : overlay().overlay.imports) {
      const std::uint32_t entry = base().homes.find({each.id});
      if (each.kind == ImportRecord::Kind::object && entry == no_index) {
        return merge_.refuse(number_, {"it refers to the object '", name_at(each.name),
                                       "', which the base has no more"});
      }
      if (each.kind == ImportRecord::Kind::object && !is_of_type(entry, each.detail)) {
        return merge_.refuse(number_, {"it refers to the object '", name_at(each.name),
                                       "', which is of another type now"});
      }
      if (each.kind == ImportRecord::Kind::resident_prefab &&
          !base().rules.can_spawn({each.id}, id_of(resident_level_name))) {
        return merge_.refuse(number_, {"it names the prefab '", name_at(each.name),
                                       "', which is not spawnable any more"});
      }
    }
    return true;
  }

  bool add_changes() {
    for (const ChangeRecord& change : overlay().overlay.changes) {
      const Id id = base().rules.current_id({change.object});
      const std::optional<PartObject> object = merge_.find_object(id, number_);
      if (!object && !change.is_removal()) {
        return merge_.refuse(number_, {"it changes the object '", name_at(change.name),
                                       "', which the base has no more"});
      }
      if (object && !is_removed(*object)) {
        is_removed(*object) = change.is_removal();
        changes_.add(
            {chunk_of(*object), {0, number_, id.value, change.edits.of(overlay().overlay.edits)}});
      }
    }
    return merge_.is_going();
  }

  bool check_own_objects() {
    for (std::uint32_t entry = 0; entry < overlay().rules.named_ids.size(); ++entry) {
      const std::optional<PartObject> other =
          merge_.find_object({overlay().rules.named_ids[entry]}, number_);
      if (other && !is_removed(*other)) {
        const HomeRecord& home = overlay().rules.homes[overlay().homes.home_of(entry)];
        const Directory& directory = overlay().levels[home.level].directory;
        return merge_.refuse(
            number_, {"an object that it adds to '",
                      overlay().manifest.name_of(overlay().manifest.levels[home.level]), ":",
                      home.unit < directory.chunks.size() ? directory.name_of(home.unit) : "",
                      "' has an id that '", merge_.parts[other->part].name(), "' has too"});
      }
    }
    return true;
  }

  bool check_own_prefabs() {
    const auto prefab_of = [](const PrefabHome& home) { return home.prefab; };
    for (const PartLevel& level : overlay().levels) {
      for (const ChunkRecord& prefab : level.directory.prefabs) {
        const auto has_it = [&](const MergePart& part) {
          return find_sorted(part.rules.prefabs, prefab.key, prefab_of) != nullptr;
        };
        const std::span earlier = merge_.parts.first(number_);
        if (const auto other = std::ranges::find_if(earlier, has_it);
            other != earlier.end() &&
            !overlay().overlay.imports_any(ImportRecord::Kind::copied_prefab, prefab.key)) {
          return merge_.refuse(
              number_, {"it adds the prefab '", prefab.name.of(level.directory.text), "', which '",
                        other->name(), "' has too"});
        }
      }
    }
    return true;
  }

  std::optional<PartUnit> find_chunk(std::uint64_t id) const {
    const std::optional<PartObject> object =
        merge_.find_object(base().rules.current_id({id}), merge_.parts.size());
    return object && !is_removed(*object) ? std::optional(chunk_of(*object)) : std::nullopt;
  }

  // A target in another level is in the resident one, and always loaded.
  void add_hard_refs() {
    for (const HardRefRecord& ref : overlay().overlay.hard_refs) {
      std::optional<PartUnit> holder = ref.holder != 0 ? find_chunk(ref.holder) : std::nullopt;
      if (ref.holder == 0 && ref.level < overlay().level_numbers.size()) {
        holder = PartUnit{overlay().level_numbers[ref.level], number_, ref.unit};
      }
      const std::optional<PartUnit> target = find_chunk(ref.target);
      if (holder && target && holder->level == target->level) {
        hard_refs_.add({*holder, *target, number_});
      }
    }
  }

  void number_rounds() {
    changes_.sort([](const PlacedChange& each) {
      return std::tuple(each.chunk, each.change.object, each.change.overlay);
    });
    for (std::uint32_t index = 1; index < changes_.size(); ++index) {
      const PlacedChange& last = changes_[index - 1];
      if (PlacedChange& each = changes_[index];
          each.chunk == last.chunk && each.change.object == last.change.object) {
        each.change.round = last.change.round + 1;
      }
    }
    changes_.sort([](const PlacedChange& each) {
      return std::tuple(each.chunk, each.change.round, each.change.object);
    });
  }

  Merge& merge_;
  std::uint32_t number_ = 0;
  Table<PlacedChange> changes_{merge_.memory};
  Table<PlacedHardRef> hard_refs_{merge_.memory};
};

}  // namespace

bool place_changes(Merge& merge) {
  return ChangePlacer(merge).run();
}

}  // namespace worldbake::detail
