// Carries a save over to the current bake. What the save does not say about an object is filled in
// from the object's page when that next loads.
//
// A restore either succeeds or changes nothing. So it first works out the room that the save needs,
// and only then touches the scene. Saved data that this bake has no place for is kept where there
// is room, so that a later bake which knows it again can still use it.

#include "runtime-loader/objects/saves/restorer.hpp"

#include <algorithm>
#include <limits>

#include "runtime-loader/objects/saves/save_mapper.hpp"
#include "runtime-loader/objects/scene/arrivals.hpp"
#include "runtime-loader/objects/scene/destroying.hpp"
#include "runtime-loader/objects/scene/following.hpp"
#include "runtime-loader/objects/scene/levels.hpp"
#include "runtime-loader/objects/scene/life_cycle.hpp"
#include "runtime-loader/objects/state/assigner.hpp"
#include "runtime-loader/objects/state/removed_copies.hpp"

namespace worldbake {
namespace detail {
namespace {

using Owners = SaveMapper::Owners;
using Target = SaveMapper::Target;

SaveMapper mapper_for(const SceneState& scene) {
  return {scene.world.manifest, scene.figures, scene.rules, scene.homes, scene.layout};
}

class Restorer {
 public:
  Restorer(SceneState& scene, const SaveFile& save, std::uint64_t spare,
           void (*report)(void*, const Loss&), void* context)
      : scene_(scene),
        rules_(scene.rules),
        mapper_(mapper_for(scene)),
        save_(save),
        report_(report),
        context_(context),
        spare_(spare) {}

  /// The store must have room for the save. Everything starts out parked.
  Restored restore() {
    detach(scene_);
    scene_.store.clear();
    scene_.marks.clear();
    reset_switches(scene_);
    // An id that was given out since the save was made is not given out again.
    scene_.spawn_count = std::max(scene_.spawn_count, save_.header().spawn_count);
    scene_.has_had_overlays = save_.has_had_overlays();
    scene_.store.set_unlimited(true);
    save_.for_each_layer([&](const SavedLayer& layer) { restore_layer(layer); });
    // Renamed objects go first, so that what was saved under an object's present id, which is
    // newer, overwrites them.
    for (const bool is_renamed : {true, false}) {
      save_.for_each_object([&](const SavedObject& object) {
        if ((rules_.saved_id(rules_.current_id(object.id)) != object.id) == is_renamed) {
          restore_object(object);
        }
      });
    }
    save_.for_each_group([&](auto saved, Bytes as_written) { restore_copies(saved, as_written); });
    ++scene_.copies_revision;
    check_carriers();
    scene_.store.set_unlimited(false);
    const Id name = save_.header().level;
    const std::uint32_t level = mapper_.find_level(name);
    if (name && level == no_index) {
      lose({Loss::Kind::level, {}, name, {}});
    }
    attach(scene_);
    review(scene_, false);
    announce_additions(scene_);
    return {level != no_index ? name_of_level(scene_, level) : std::string_view(),
            rules_.current_id(save_.header().checkpoint), save_.game_bytes(), loss_count_};
  }

 private:
  void lose(const Loss& loss) {
    ++loss_count_;
    if (report_ != nullptr) {
      report_(context_, loss);
    }
  }

  /// Adds a block for saved data that this bake does not know, if there is room to spare.
  Block* keep(Id id, Block::Kind kind, std::uint64_t size) {
    if (Block::room_for(size) > spare_) {
      return nullptr;
    }
    spare_ -= Block::room_for(size);
    return scene_.store.add(id, kind, size);
  }

  void restore_layer(const SavedLayer& layer) {
    if (const std::uint32_t index = mapper_.find_switch(layer.level, layer.layer);
        index != no_index) {
      scene_.switches[index] = layer.is_on;
      return;
    }
    const Id key{switch_key(layer.level.value, layer.layer.value)};
    Block* block =
        save_.has_had_overlays() ? keep(key, Block::unknown_layer, SavedLayer::size) : nullptr;
    ByteWriter writer(block != nullptr ? block->contents() : std::span<std::byte>());
    layer.write(writer);
    lose({Loss::Kind::layer, {}, layer.layer, {}, block != nullptr});
  }

  void restore_copies(const SavedCopies& saved, Bytes as_written) {
    const Id id = rules_.current_id(saved.group);
    const CopyGroupRecord* group = rules_.find_group(id);
    if (group == nullptr) {
      if (Block* block = keep(saved.group, Block::unknown_copies, as_written.size())) {
        std::ranges::copy(as_written, block->contents().begin());
      }
      return;
    }
    if (scene_.store.find(id, Block::removed_copies) == nullptr) {
      scene_.store.add(id, Block::removed_copies,
                       group->size + take_spare(SaveMapper::excess_of(saved, *group)));
    }
    const RemovedCopies removed(rules_, scene_.store, id);
    bool is_whole = true;
    saved.for_each([&](std::uint64_t number) { is_whole &= removed.add(number); });
    // What a bitmap has no room for is past the last copy that this bake has.
    if (!is_whole && group->is_listed != 0) {
      lose({Loss::Kind::object, id, {}, {}});
    }
  }

  /// Lets a block that has room of its own be larger, if there is room to spare, and gives by how
  /// much. As much is reserved too, so that the block does not crowd out the saved fields.
  std::uint64_t take_spare(std::uint64_t bytes) {
    if (2 * bytes > spare_ ||
        !scene_.store.reserve(static_cast<std::uint32_t>(bytes / sizeof(Parked)))) {
      return 0;
    }
    spare_ -= 2 * bytes;
    return bytes;
  }

  void restore_object(const SavedObject& object) {
    const bool is_spawned = static_cast<bool>(object.origin.prefab);
    const Id id = is_spawned ? object.id : rules_.current_id(object.id);
    if (const std::optional<Loss::Kind> why = mapper_.why_unknown(object)) {
      return keep_unknown(object, *why);
    }
    if (!is_spawned) {
      restore_baked(id, object);
    } else if (scene_.store.find_parked(id) == nullptr) {
      restore_spawned(object);
    } else {
      return lose({Loss::Kind::prefab, id, object.origin.member, {}});
    }
    restore_fields(id, object);
  }

  // An object that has simply been removed is no loss, unless it had fields. One that was saved by
  // its fingerprint may still be there with another.
  void keep_unknown(const SavedObject& object, Loss::Kind why) {
    ByteWriter counter;
    object.write(counter);
    Block* block =
        keep(object.id, object.origin.prefab ? Block::unknown_spawn : Block::unknown_object,
             counter.size());
    ByteWriter writer(block != nullptr ? block->contents() : std::span<std::byte>());
    object.write(writer);
    const bool is_loss = object.origin.prefab ? (object.happenings & happened::destroyed) == 0
                                              : !object.fields.empty() || object.is_fingerprint;
    if (is_loss) {
      const Id name =
          why == Loss::Kind::level ? object.level : mapper_.current(object.origin).member;
      lose({why, object.id, name, {}, block != nullptr});
    }
  }

  Parked record_for(Id id, const SavedObject& object) const {
    return {.id = id,
            .carrier = rules_.current_id(object.carrier),
            .placement = object.placement,
            .level = mapper_.find_level(object.level),
            .reach = object.reach,
            .happenings = object.happenings,
            .ties = static_cast<std::uint8_t>(object.ties & ~tied::is_abroad)};
  }

  void restore_baked(Id id, const SavedObject& object) {
    const bool is_destroyed =
        ((object.happenings | scene_.marks.of(id)) & happened::destroyed) != 0;
    constexpr std::uint8_t dormancy = happened::woken | happened::put_to_sleep;
    const std::uint8_t own = object.happenings & dormancy;
    scene_.marks.set(id, is_destroyed ? happened::destroyed : own != 0 ? own : scene_.marks.of(id));
    const bool has_moved = (object.happenings & happened::moved) != 0;
    if (Parked* earlier = has_moved || is_destroyed ? scene_.store.find_parked(id) : nullptr) {
      discard(scene_, *earlier);
    }
    if (!has_moved || is_destroyed) {
      return;
    }
    Parked record = record_for(id, object);
    record.happenings = happened::moved;
    if (const std::uint32_t entry = scene_.homes.find(id); entry != no_index) {
      record.home = scene_.homes.home_of(entry);
      record.level = object.level ? record.level : rules_.homes[record.home].level;
    }
    if (object.level && record.level == no_index) {
      lose({Loss::Kind::level, id, object.level, {}});
    } else if (scene_.store.reserve(1)) {
      scene_.store.park(record);
    }
  }

  // A save of format version 1 has each parent before its children, and does not name their root.
  void restore_spawned(const SavedObject& object) {
    Parked record = record_for(object.id, object);
    record.origin = mapper_.current(object.origin);
    const Parked* parent = object.carrier ? scene_.store.find_parked(object.carrier) : nullptr;
    record.spawned_with = object.spawned_with ? object.spawned_with
                          : parent != nullptr ? parent->spawned_with
                                              : object.id;
    if (record.is_tombstone()) {
      record = tombstone_for(record.id, record.carrier, record.origin, record.spawned_with);
    } else {
      record.home = scene_.homes.find_prefab(record.level, record.origin.prefab);
      record.has_saved_fields = mapper_.has_saved_fields(mapper_.owners_of(object));
    }
    if (scene_.store.reserve(1, record.has_saved_fields ? 1 : 0)) {
      scene_.store.park(record);
    }
  }

  bool has_sound_carrier(const Parked& record) const {
    const Parked* carrier = scene_.store.find_parked(record.carrier);
    if (carrier == nullptr || carrier->is_tombstone()) {
      return false;
    }
    for (unsigned step = 0; carrier != nullptr; ++step) {
      if (step == most_carriers) {
        return false;
      }
      carrier = carrier->carrier ? scene_.store.find_parked(carrier->carrier) : nullptr;
    }
    return true;
  }

  /// An object whose carrier has gone stands on its own, if it has a place of its own. The records
  /// are gone through from the newest, since one that is unparked is replaced by the newest.
  void check_carriers() {
    for (std::size_t left = scene_.store.parked().size(); left-- > 0;) {
      Parked& record = scene_.store.parked()[scene_.store.parked().size() - 1 - left];
      if (record.carrier ? has_sound_carrier(record) : record.has_moved()) {
        continue;
      }
      if (record.has_moved()) {
        Parked alone = scene_.store.unpark(record);
        alone.carrier = {};
        scene_.store.park(alone);
        continue;
      }
      if (!record.is_tombstone()) {
        lose({Loss::Kind::prefab, record.id, record.origin.member, {}});
      }
      scene_.store.forget(record.id);
      discard(scene_, record);
    }
  }

  void restore_fields(Id id, const SavedObject& object) {
    const Owners owners = mapper_.owners_of(object);
    object.for_each_field([&](const SavedField& field, Bytes /*as_written*/) {
      if (const Target target = mapper_.find_target(owners, field); target.leaf) {
        restore_leaf(id, target, field);
      }
    });
    const std::size_t unknown_size = mapper_.size_of_unknown_fields(object);
    if (unknown_size == 0) {
      return;
    }
    Block* block = keep(id, Block::unknown_fields, unknown_size);
    ByteWriter writer(block != nullptr ? block->contents() : std::span<std::byte>());
    if (owners.empty()) {
      lose({Loss::Kind::object, id, {}, {}, block != nullptr});
    }
    object.for_each_field([&](const SavedField& field, Bytes as_written) {
      if (!mapper_.find_target(owners, field).leaf) {
        writer.bytes(as_written);
        if (!owners.empty()) {
          lose({Loss::Kind::field,
                id,
                {field.name_at(field.path_size() - 1)},
                {},
                block != nullptr});
        }
      }
    });
  }

  void restore_leaf(Id id, const Target& target, const SavedField& field) {
    const TypeRecord& owner = scene_.schema->types[target.owner];
    Block* block = scene_.store.find(id, target.owner);
    block = block != nullptr ? block
                             : scene_.store.add(id, target.owner, scene_.layout.part_size(owner));
    const SavedPart part(scene_.layout, block->contents());
    Assigner assigner(
        part, rules_,
        save_.has_had_overlays() ? Assigner::Source::save_with_overlays : Assigner::Source::save,
        scene_.figures.is_version_1 ? nullptr : &scene_.homes);
    const bool fits = assigner.assign(target.leaf, field.value) == Code::ok;
    part.set_differs(target.leaf, fits);
    if (!fits && !part.differs_anywhere(owner)) {
      scene_.store.remove(*block);
    }
    const bool is_whole = fits && !assigner.has_left_out();
    if (!is_whole || assigner.has_dangling_ref()) {
      lose({Loss::Kind::value,
            id,
            {field.name_at(field.path_size() - 1)},
            scene_.layout.field_of(*target.leaf.rule).name.of(scene_.schema->text),
            is_whole});
    }
  }

  SceneState& scene_;
  const SaveRules& rules_;
  SaveMapper mapper_;
  const SaveFile& save_;
  void (*report_)(void*, const Loss&);
  void* context_;
  std::uint64_t spare_;
  std::size_t loss_count_ = 0;
};

}  // namespace

Result<Restored> restore_save(SceneState& scene, Bytes save, void (*report)(void*, const Loss&),
                              void* context) {
  if (scene.world.is_busy()) {
    return Status(Code::busy);
  }
  const SaveFile file(save);
  const Result<SaveMapper::Needs> needs = mapper_for(scene).needs_of(file);
  const std::uint64_t size = scene.store.usage().capacity;
  if (!needs || !needs->fit_in(scene.figures.extras, size)) {
    return needs ? state_is_full() : needs.status();
  }
  scene.world.is_stepping = true;
  const Restored restored =
      Restorer(scene, file, needs->room_for_unknown(scene.figures.extras, size), report, context)
          .restore();
  scene.world.is_stepping = false;
  return restored;
}

}  // namespace detail

Result<std::size_t> Scene::state_bytes_for(std::span<const std::byte> save) const {
  const detail::SceneState& scene = detail::SceneState::of(*core_);
  const auto needs = detail::mapper_for(scene).needs_of(detail::SaveFile(save));
  if (!needs) {
    return needs.status();
  }
  const detail::SceneExtras& extras = scene.figures.extras;
  const auto is_enough = [&](std::uint64_t size) {
    const detail::plan::StoreLimits limits = detail::plan::store_limits(extras, size);
    return needs->total() <= size && needs->shared_bytes <= limits.shared_bytes &&
           needs->saved_spawns <= limits.saved_spawns &&
           needs->unknown_bytes <= needs->room_for_unknown(extras, size);
  };
  std::uint64_t size = detail::align_up(scene.figures.record.state_size, alignof(detail::Parked));
  while (size <= detail::plan::largest_state && !is_enough(size)) {
    size = detail::align_up(size + size / 64 + 1, alignof(detail::Parked));
  }
  const std::uint64_t bytes = detail::StateStore::buffer_for(size);
  if (size > detail::plan::largest_state || bytes > std::numeric_limits<std::size_t>::max() / 2) {
    return detail::state_is_full();
  }
  return static_cast<std::size_t>(bytes);
}

Result<Restored> Scene::restore(std::span<const std::byte> save, void (*report)(void*, const Loss&),
                                void* context) {
  return restore_save(detail::SceneState::of(*core_), save, report, context);
}

}  // namespace worldbake
