#include "runtime-loader/objects/saves/save_writer.hpp"

#include <array>

#include "formats/schema/kinds.hpp"
#include "runtime-loader/objects/scene/levels.hpp"
#include "runtime-loader/objects/scene/life_cycle.hpp"
#include "runtime-loader/objects/scene/parking.hpp"
#include "runtime-loader/objects/scene/slots.hpp"
#include "runtime-loader/objects/state/removed_copies.hpp"
#include "runtime-loader/objects/state/saved_part.hpp"

namespace worldbake {
namespace detail {
namespace {

class SaveWriter {
 public:
  SaveWriter(const SceneState& scene, const SaveOptions& options, ByteWriter& writer)
      : scene_(scene), options_(options), writer_(writer) {}

  void write() {
    SaveHeader header;
    header.level = current_level();
    header.checkpoint = scene_.rules.saved_id(options_.checkpoint);
    header.spawn_count = scene_.spawn_count;
    writer_.plain(header);
    const Manifest& manifest = scene_.world.manifest;
    write_item(writer_, ItemKind::world, [&](auto& item) {
      item.bytes(bytes_of(manifest.world.name.of(manifest.schema.text)));
    });
    if (scene_.has_had_overlays || !scene_.world.head.section(Tag::overlay_count).empty()) {
      write_item(writer_, ItemKind::overlays, [](auto& item) { item.plain(std::uint8_t{1}); });
    }
    if (!options_.game_bytes.empty()) {
      write_item(writer_, ItemKind::game_bytes,
                 [&](auto& item) { item.bytes(options_.game_bytes); });
    }
    if (!options_.checkpoint) {
      write_layers();
    }
    scene_.table.for_each([&](std::uint32_t index) {
      if (scene_.has(index, flag::recorded) && !is_owned(scene_, index)) {
        write_recorded(describe_actor(scene_, index));
      }
    });
    std::ranges::for_each(scene_.store.parked(),
                          [&](const Parked& record) { write_recorded(record); });
    scene_.store.for_each_block([&](Block& block) { write_stored(block); });
    const std::span<const std::uint8_t> marks = scene_.marks.by_entry();
    for (std::size_t entry = 0; entry < marks.size(); ++entry) {
      const Id id{scene_.rules.named_ids[entry]};
      if ((marks[entry] & ~Marks::noted) != 0 && scene_.store.find_any(id) == nullptr) {
        write_unmoved(id);
      }
    }
  }

 private:
  Id current_level() const {
    for (const LevelRole role : {LevelRole::ordinary, LevelRole::airlock}) {
      if (const LevelRecord* level = scene_.world.place(role).wanted()) {
        return id_of(scene_.world.manifest.name_of(*level));
      }
    }
    return {};
  }

  void write_layers() {
    for (std::size_t index = 0; index < scene_.rules.switches.size(); ++index) {
      const SwitchRecord& baked = scene_.rules.switches[index];
      const SavedLayer layer{{baked.level}, {baked.layer}, is_switch_on(scene_, index)};
      if (layer.is_on != (baked.starts_enabled != 0)) {
        write_item(writer_, ItemKind::layer, [&](ByteWriter& item) { layer.write(item); });
      }
    }
  }

  /// A checkpoint has what was baked in the resident level, and what stands there.
  bool is_left_out(Id id, std::uint32_t level) const {
    if (!options_.checkpoint || level == resident_level) {
      return false;
    }
    const std::uint32_t entry = scene_.homes.find(id);
    const LoadedLevel* resident = loaded_level(scene_, resident_level);
    return entry != no_index
               ? scene_.rules.homes[scene_.homes.home_of(entry)].level != resident_level
               : resident == nullptr || !resident->find_object(id);
  }

  SavedObject start_object(Id id) const {
    SavedObject object;
    object.id = scene_.rules.saved_id(id);
    object.is_fingerprint = object.id != id;
    object.happenings = scene_.marks.of(id);
    return object;
  }

  /// A tombstone is wherever its parent is.
  std::uint32_t level_of_record(const Parked& record) const {
    if (!record.is_tombstone()) {
      return record.level;
    }
    const Parked* parked = scene_.store.find_parked(record.carrier);
    const std::uint32_t actor = scene_.table.find(record.carrier);
    return parked != nullptr   ? parked->level
           : actor != no_index ? scene_.actors[actor].level
                               : resident_level;
  }

  void write_recorded(const Parked& record) {
    const std::uint32_t level = level_of_record(record);
    if (is_left_out(record.id, level)) {
      return;
    }
    SavedObject object = start_object(record.id);
    object.origin = record.origin;
    object.level = level != no_index ? id_of(name_of_level(scene_, level)) : Id();
    object.carrier = scene_.rules.saved_id(record.carrier);
    object.spawned_with = record.spawned_with;
    object.happenings |= record.happenings;
    const bool is_abroad =
        record.is_spawned() && !scene_.rules.can_spawn(record.origin.prefab, object.level);
    object.ties = record.ties | (is_abroad ? tied::is_abroad : std::uint8_t{0});
    object.placement = record.placement;
    object.reach = record.reach;
    write_object(record.id, object);
  }

  /// Writes a baked object, unless it has been written with its place.
  void write_unmoved(Id id) {
    const std::uint32_t actor = scene_.table.find(id);
    if ((actor == no_index || !scene_.has(actor, flag::recorded)) &&
        scene_.store.find_parked(id) == nullptr && !is_left_out(id, no_index)) {
      write_object(id, start_object(id));
    }
  }

  void write_removed(Id group) {
    const RemovedCopies removed(scene_.rules, scene_.store, group);
    bool has_any = false;
    removed.for_each([&](std::uint64_t /*number*/) { has_any = true; });
    if (has_any && (!options_.checkpoint || scene_.rules.find_group(group)->is_resident != 0)) {
      write_item(writer_, ItemKind::removed_copies,
                 [&](ByteWriter& item) { SavedCopies::write(group, removed, item); });
    }
  }

  void write_kept(Block& block, ItemKind kind) {
    if (!options_.checkpoint) {
      write_item(writer_, kind, [&](ByteWriter& item) { item.bytes(block.contents()); });
    }
  }

  void write_stored(Block& block) {
    if (block.kind == Block::unknown_spawn) {
      write_kept(block, ItemKind::spawned_object);
    } else if (block.kind == Block::unknown_object) {
      write_kept(block, ItemKind::baked_object);
    } else if (block.kind == Block::unknown_copies) {
      write_kept(block, ItemKind::removed_copies);
    } else if (block.kind == Block::unknown_layer) {
      write_kept(block, ItemKind::layer);
    } else if (block.kind == Block::removed_copies) {
      write_removed(block.id);
    } else if (!block.is_of_scenery && !is_spawned_id(scene_, block.id) &&
               scene_.store.find_any(block.id) == &block) {
      write_unmoved(block.id);
    }
  }

  void write_object(Id id, const SavedObject& object) {
    write_item(writer_, object.origin.prefab ? ItemKind::spawned_object : ItemKind::baked_object,
               [&](ByteWriter& item) {
                 object.write(item);
                 if ((object.happenings & happened::destroyed) != 0) {
                   return;
                 }
                 // Unknown fields are written first. If a later bake knows one of them again, a
                 // newer value then wins over it.
                 scene_.store.for_each_of(id, [&](Block& block) {
                   item.bytes(block.kind == Block::unknown_fields ? block.contents() : Bytes());
                 });
                 scene_.store.for_each_of(id, [&](Block& block) {
                   if (block.is_part()) {
                     const TypeRecord& owner = scene_.schema->types[block.kind];
                     is_in_component_ = owner.kind == Kind::structure;
                     path_[0] = owner.name_hash;
                     write_leaves(SavedPart(scene_.layout, block.contents()),
                                  PartLayout::root(owner), is_in_component_ ? 1 : 0, item);
                   }
                 });
               });
  }

  void write_leaves(const SavedPart& part, const Spot& record, std::size_t depth,
                    ByteWriter& item) {
    scene_.layout.for_each_field(record, [&](const Spot& field) {
      path_[depth] = field.rule->name_hash;
      if (!field.is_leaf()) {
        write_leaves(part, field, depth + 1, item);
      } else if (part.differs(field)) {
        SavedField::write_path(is_in_component_, std::span(path_).first(depth + 1), item);
        part.write_datum(field, scene_.rules, item);
      }
    });
  }

  const SceneState& scene_;
  const SaveOptions& options_;
  ByteWriter& writer_;
  std::array<std::uint64_t, max_struct_depth + 2> path_{};
  bool is_in_component_ = false;
};

}  // namespace

void let_classes_write_back(SceneState& scene) {
  const InnerPass pass(scene);
  for (const ClassState& each : scene.classes.classes()) {
    each.traits.before_save(each.live());
  }
}

void write_save(const SceneState& scene, const SaveOptions& options, ByteWriter& writer) {
  SaveWriter(scene, options, writer).write();
}

}  // namespace detail

std::size_t Scene::save_size(const SaveOptions& options) const {
  detail::ByteWriter counter;
  let_classes_write_back(detail::SceneState::of(*core_));
  write_save(detail::SceneState::of(*core_), options, counter);
  return counter.size();
}

Result<std::span<const std::byte>> Scene::save(std::span<std::byte> buffer,
                                               const SaveOptions& options) const {
  detail::ByteWriter writer(buffer);
  let_classes_write_back(detail::SceneState::of(*core_));
  write_save(detail::SceneState::of(*core_), options, writer);
  if (!writer.fits()) {
    return Status(Code::out_of_memory, "the buffer for the save; see Scene::save_size");
  }
  detail::SaveFile::seal(buffer.first(writer.size()));
  return detail::Bytes(buffer.first(writer.size()));
}

}  // namespace worldbake
