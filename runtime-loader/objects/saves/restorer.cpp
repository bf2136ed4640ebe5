// Carries a save over to the current bake. What the save does not say about an object is filled in
// from the object's page when that next loads.
//
// A restore either succeeds or changes nothing. So it first works out the room that the save needs,
// and only then touches the scene. Saved data that this bake has no place for is kept where there
// is room, so that a later bake which knows it again can still use it.

#include "runtime-loader/objects/saves/restorer.hpp"

#include <algorithm>

#include "runtime-loader/objects/saves/save_mapper.hpp"
#include "runtime-loader/objects/scene/arrivals.hpp"
#include "runtime-loader/objects/scene/life_cycle.hpp"
#include "runtime-loader/objects/scene/slots.hpp"
#include "runtime-loader/objects/state/assigner.hpp"

namespace worldbake {
namespace detail {
namespace {

using Owners = SaveMapper::Owners;
using Target = SaveMapper::Target;

class Restorer {
 public:
  Restorer(SceneState& scene, const SaveFile& save, void (*report)(void*, const Loss&),
           void* context)
      : scene_(scene),
        rules_(scene.rules),
        mapper_(scene.world.manifest, scene.rules, scene.layout),
        save_(save),
        report_(report),
        context_(context) {}

  /// This changes nothing. If it succeeds, `restore` cannot run out of room.
  Status check_room() {
    const Result<std::uint64_t> spare =
        mapper_.spare_room(save_, scene_.table.spawns().size() - scene_.table.retired_count(),
                           scene_.store.usage().capacity);
    spare_ = spare ? *spare : 0;
    return spare.status();
  }

  Restored restore() {
    detach(scene_);
    clear();
    scene_.spawn_count = save_.header().spawn_count;
    save_.for_each_layer([&](const SavedLayer& layer) { restore_layer(layer); });
    // Renamed objects go first, so that what was saved under an object's present id, which is
    // newer, overwrites them.
    for (const bool is_renamed : {true, false}) {
      save_.for_each_object([&](const SavedObject& object) {
        if ((rules_.current_id(object.id) != object.id) == is_renamed) {
          object.origin.prefab ? restore_spawned(object) : restore_baked(object);
        }
      });
    }
    const Id level = save_.header().level;
    if (level && mapper_.find_level(level).empty()) {
      lose({Loss::Kind::level, {}, level, {}});
    }
    attach(scene_);
    return {mapper_.find_level(level), rules_.current_id(save_.header().checkpoint),
            save_.game_bytes(), loss_count_};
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
    if (size == 0 || Block::room_for(size) > spare_) {
      return nullptr;
    }
    spare_ -= Block::room_for(size);
    return scene_.store.add(id, kind, size);
  }

  void clear() {
    for (std::uint32_t index = 0; index < scene_.table.spawns().size(); ++index) {
      if (scene_.slots[index].has(Slot::spawned)) {
        remove_spawned(scene_, index);
      }
    }
    scene_.store.clear();
    reset_switches(scene_);
  }

  void restore_layer(const SavedLayer& layer) {
    if (const std::uint32_t index = rules_.find_switch(layer.level, layer.layer);
        index != no_index) {
      scene_.switches[index] = layer.is_on;
    } else {
      lose({Loss::Kind::layer, {}, layer.layer, {}});
    }
  }

  void restore_baked(const SavedObject& object) {
    const Id id = rules_.current_id(object.id);
    if (object.happenings != 0) {
      Block* block = scene_.store.find(id, Block::placement);
      block = block != nullptr ? block : scene_.store.add(id, Block::placement, sizeof(Placement));
      block->happenings |= object.happenings;
      if ((object.happenings & happened::moved) != 0) {
        store(block->contents().data(), object.placement);
      }
    }
    restore_fields(id, object);
  }

  void restore_spawned(const SavedObject& object) {
    const Origin origin = mapper_.current(object.origin);
    const std::uint32_t parent = object.parent ? scene_.table.find(object.parent) : no_index;
    std::optional<Loss::Kind> why_not = mapper_.why_not_spawnable(origin);
    const bool has_its_place = parent != no_index
                                   ? scene_.table.spawns()[parent].origin.prefab == origin.prefab
                                   : origin.member == origin.prefab;
    if (!why_not && (!has_its_place || scene_.table.find(object.id) != no_index)) {
      why_not = Loss::Kind::prefab;
    }
    if (why_not) {
      ByteWriter counter;
      object.write(counter);
      Block* block = keep(object.id, Block::unknown_spawn, counter.size());
      ByteWriter writer(block != nullptr ? block->contents() : std::span<std::byte>());
      object.write(writer);
      const Id name = why_not == Loss::Kind::level ? origin.level : origin.member;
      lose({*why_not, object.id, name, {}, block != nullptr});
      return;
    }
    const std::uint32_t index = add_spawned(scene_, object.id, origin);
    if (parent != no_index) {
      scene_.table.adopt(parent, index);
    }
    const bool has_moved = (object.happenings & happened::moved) != 0;
    scene_.slots[index].set((has_moved ? Slot::moved | Slot::displaced : 0) |
                            ((object.happenings & happened::woken) != 0 ? Slot::woken : 0) |
                            (object.fields.empty() ? 0 : Slot::edited));
    put_at(scene_, index, object.placement);
    restore_fields(object.id, object);
  }

  void restore_fields(Id id, const SavedObject& object) {
    const Owners owners = mapper_.owners_of(object);
    std::size_t unknown_size = 0;
    object.for_each_field([&](const SavedField& field, Bytes as_written) {
      if (const Target target = mapper_.find_target(owners, field); target.leaf) {
        restore_leaf(id, target, field);
      } else {
        unknown_size += as_written.size();
      }
    });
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
    Assigner assigner(part, rules_, Assigner::Source::save);
    const bool fits = assigner.assign(target.leaf, field.value) == Code::ok;
    part.set_differs(target.leaf, fits);
    if (!fits && !part.differs_anywhere(owner)) {
      scene_.store.remove(*block);
    }
    if (!fits || assigner.has_left_out()) {
      lose({Loss::Kind::value,
            id,
            {field.name_at(field.path_size() - 1)},
            scene_.layout.field_of(*target.leaf.rule).name.of(scene_.schema->text)});
    }
  }

  SceneState& scene_;
  const SaveRules& rules_;
  SaveMapper mapper_;
  const SaveFile& save_;
  void (*report_)(void*, const Loss&);
  void* context_;
  std::uint64_t spare_ = 0;
  std::size_t loss_count_ = 0;
};

}  // namespace

Result<Restored> restore_save(SceneState& scene, Bytes save, void (*report)(void*, const Loss&),
                              void* context) {
  if (scene.pass_depth != 0 || scene.world.is_stepping) {
    return Status(Code::busy);
  }
  const SaveFile file(save);
  Restorer restorer(scene, file, report, context);
  const Status status =
      code_of(file) == Code::ok ? restorer.check_room() : Status(code_of(file), "the save");
  return status ? Result<Restored>(restorer.restore()) : status;
}

}  // namespace detail

Result<Restored> Scene::restore(std::span<const std::byte> save, void (*report)(void*, const Loss&),
                                void* context) {
  return restore_save(detail::SceneState::of(*core_), save, report, context);
}

}  // namespace worldbake
