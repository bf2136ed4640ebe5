// A scene follows its world to a new bake by saving, starting afresh and restoring. Every step that
// could fail is tried first, on copies of the new tables in the scratch memory.

#include <algorithm>

#include "runtime-loader/objects/saves/restorer.hpp"
#include "runtime-loader/objects/saves/save_mapper.hpp"
#include "runtime-loader/objects/saves/save_writer.hpp"
#include "runtime-loader/objects/scene/levels.hpp"
#include "runtime-loader/objects/scene/opening.hpp"
#include "runtime-loader/world/reloading.hpp"

namespace worldbake {
namespace detail {
namespace {

class SceneReloading {
 public:
  SceneReloading(SceneState& scene, std::span<std::byte> scratch, const Listener& listener)
      : scene_(scene), scratch_(scratch), world_(scene.world, listener), setup_(scene.setup) {}

  Status prepare() {
    if (const Status status = world_.prepare(scratch_); !status) {
      return status;
    }
    const std::optional<SceneFigures> figures = SceneFigures::open(world_.head(), schema());
    if (!figures) {
      return Status(Code::damaged, FileName().view());
    }
    figures_ = *figures;
    if (const Status status =
            copy_classes() ? check_setup(setup_, schema(), figures_) : scratch_is_too_small();
        !status) {
      return status;
    }
    let_classes_write_back(scene_);
    ByteWriter counter;
    write_save(scene_, {}, counter);
    if (!take(figures_.record.head_size, objects_head_) || !take(counter.size(), save_)) {
      return scratch_is_too_small();
    }
    ByteWriter writer(save_);
    write_save(scene_, {}, writer);
    SaveFile::seal(save_);
    return check_save();
  }

  Status carry_out(void (*report)(void*, const Loss&), void* context) {
    const Id chosen =
        scene_.chosen_level != no_index ? id_of(name_of_level(scene_, scene_.chosen_level)) : Id();
    world_.switch_over();
    Scene& owner = *scene_.scene;
    const Clock clock = scene_.clock;
    const std::uint64_t copies_revision = scene_.copies_revision;
    setup_.first_epoch = scene_.epoch + 1;
    for (std::uint32_t index = 0; index < scene_.slot_table.size(); ++index) {
      setup_.first_generation =
          std::max(setup_.first_generation,
                   scene_.block_of(index).generation + scene_.slot_table[index].life + 1);
    }
    SceneState& fresh = **create_scene(scene_.world, setup_, objects_head_);
    fresh.scene = &owner;
    fresh.clock = clock;
    fresh.copies_revision = copies_revision;
    static_cast<void>(restore_save(fresh, save_, report, context));
    const Status status = world_.load_again();
    fresh.chosen_level =
        SaveMapper(fresh.world.manifest, fresh.figures, fresh.rules, fresh.homes, fresh.layout)
            .find_level(chosen);
    return status;
  }

 private:
  const SchemaView& schema() const { return world_.manifest().schema; }

  bool take(std::uint64_t size, std::span<std::byte>& bytes) {
    std::byte* memory = scratch_.allocate(size);
    bytes = {memory, memory != nullptr ? static_cast<std::size_t>(size) : 0};
    return memory != nullptr;
  }

  bool copy_classes() {
    std::span<Class> classes;
    if (!scratch_.allocate_array<sizeof(Class)>(scene_.classes.classes().size(), classes)) {
      return false;
    }
    std::ranges::transform(scene_.classes.classes(), classes.begin(), [](const ClassState& each) {
      return Class{each.registered_traits, each.storage, each.context};
    });
    setup_.options.classes = classes;
    return true;
  }

  Status check_save() {
    const Result<SaveRules> rules =
        read_rules(scene_.world, figures_, world_.manifest(), objects_head_);
    std::span<PartLayout::Measure> measures;
    std::span<std::uint32_t> index;
    if (!rules || !scratch_.allocate_array<plan::measure_bytes>(rules->rules.size(), measures) ||
        !scratch_.allocate_array<4>(plan::index_slots(rules->named_ids.size()), index)) {
      return rules ? scratch_is_too_small() : rules.status();
    }
    const PartLayout layout(schema(), rules->rules, measures);
    const HomeIndex homes(*rules, index);
    const auto needs =
        SaveMapper(world_.manifest(), figures_, *rules, homes, layout).needs_of(SaveFile(save_));
    const std::uint32_t size = state_size_for(setup_, figures_);
    return needs && !needs->fit_in(figures_.extras, size - size % alignof(Parked)) ? state_is_full()
                                                                                   : needs.status();
  }

  SceneState& scene_;
  Stack scratch_;
  Reloading world_;
  SceneSetup setup_;
  SceneFigures figures_;
  std::span<std::byte> objects_head_;
  std::span<std::byte> save_;
};

}  // namespace
}  // namespace detail

Status Scene::reload(std::span<std::byte> scratch, const Listener& listener,
                     void (*report)(void*, const Loss&), void* context) {
  detail::SceneState& state = detail::SceneState::of(*core_);
  if (state.world.is_busy()) {
    return Status(Code::busy);
  }
  detail::SceneReloading reloading(state, scratch, listener);
  const Status status = reloading.prepare();
  return status ? reloading.carry_out(report, context) : status;
}

}  // namespace worldbake
