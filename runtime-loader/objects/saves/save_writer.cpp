#include <array>

#include "formats/schema/kinds.hpp"
#include "runtime-loader/objects/scene/arrivals.hpp"
#include "runtime-loader/objects/scene/slots.hpp"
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
    header.checkpoint = options_.checkpoint;
    header.spawn_count = scene_.spawn_count;
    writer_.plain(header);
    if (!options_.game_bytes.empty()) {
      write_item(writer_, ItemKind::game_bytes,
                 [&](auto& item) { item.bytes(options_.game_bytes); });
    }
    if (!options_.checkpoint) {
      write_layers();
    }
    write_spawned();
    scene_.store.for_each_object([&](Block& block) { write_stored(block); });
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

  void write_spawned() {
    const Id resident = id_of(resident_level_name);
    for (std::uint32_t root = 0; root < scene_.table.spawns().size(); ++root) {
      const Spawn& spawn = scene_.table.spawns()[root];
      if (scene_.slots[root].has(Slot::spawned) && scene_.slots[root].parent == no_index &&
          (!options_.checkpoint || spawn.origin.level == resident)) {
        write_family(root);
      }
    }
  }

  void write_family(std::uint32_t root) {
    for (std::uint32_t index = root; index != no_index;) {
      const Slot& slot = scene_.slots[index];
      const Spawn& spawn = scene_.table.spawns()[index];
      const bool is_saved =
          spawn.origin.member && spawn.owner_count == 0 && !slot.has(Slot::doomed);
      if (is_saved) {
        const auto happenings =
            static_cast<std::uint8_t>((slot.has(Slot::woken) ? happened::woken : 0) |
                                      (slot.has(Slot::moved) ? happened::moved : 0));
        write_object(ItemKind::spawned_object, {slot.id,
                                                spawn.origin,
                                                index != root ? scene_.slots[slot.parent].id : Id(),
                                                happenings,
                                                placement_of(scene_, index),
                                                {}});
      }
      index = is_saved && slot.first_child != no_index
                  ? slot.first_child
                  : scene_.table.after_descendants(root, index);
    }
  }

  void write_stored(Block& block) {
    if (block.kind == Block::unknown_spawn && !options_.checkpoint) {
      write_item(writer_, ItemKind::spawned_object,
                 [&](auto& item) { item.bytes(block.contents()); });
    }
    const std::uint32_t index = scene_.table.find(block.id);
    const Slot* slot = index != no_index ? &scene_.slots[index] : nullptr;
    const bool is_resident =
        slot != nullptr && slot->level == static_cast<std::uint8_t>(LevelRole::resident);
    if (is_spawned_id(scene_, block.id) || (slot != nullptr && !slot->has(Slot::named)) ||
        (options_.checkpoint && !is_resident)) {
      return;
    }
    SavedObject object;
    object.id = block.id;
    if (Block* placement = scene_.store.find(block.id, Block::placement)) {
      const bool is_destroyed = (placement->happenings & happened::destroyed) != 0;
      object.happenings = is_destroyed ? happened::destroyed : placement->happenings;
      object.placement = load<Placement>(placement->contents().data());
    }
    write_object(ItemKind::baked_object, object);
  }

  void write_object(ItemKind kind, const SavedObject& object) {
    write_item(writer_, kind, [&](ByteWriter& item) {
      object.write(item);
      if (object.happenings == happened::destroyed) {
        return;
      }
      // Unknown fields are written first. If a later bake knows one of them again, a newer value
      // then wins over it.
      scene_.store.for_each_of(object.id, [&](Block& block) {
        item.bytes(block.kind == Block::unknown_fields ? block.contents() : Bytes());
      });
      scene_.store.for_each_of(object.id, [&](Block& block) {
        if (block.is_part()) {
          const TypeRecord& owner = scene_.schema->types[block.kind];
          is_in_component_ = owner.kind == Kind::structure;
          path_[0] = owner.name_hash;
          write_leaves(SavedPart(scene_.layout, block.contents()), PartLayout::root(owner),
                       is_in_component_ ? 1 : 0, item);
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
        part.write_datum(field, item);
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
}  // namespace detail

std::size_t Scene::save_size(const SaveOptions& options) const {
  detail::ByteWriter counter;
  detail::SaveWriter(detail::SceneState::of(*core_), options, counter).write();
  return counter.size();
}

Result<std::span<const std::byte>> Scene::save(std::span<std::byte> buffer,
                                               const SaveOptions& options) const {
  detail::ByteWriter writer(buffer);
  detail::SaveWriter(detail::SceneState::of(*core_), options, writer).write();
  if (!writer.fits()) {
    return Status(Code::out_of_memory, "the buffer for the save; see Scene::save_size");
  }
  detail::SaveFile::seal(buffer.first(writer.size()));
  return detail::Bytes(buffer.first(writer.size()));
}

}  // namespace worldbake
