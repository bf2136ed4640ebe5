// A scene follows its world to a new bake by saving, starting afresh and restoring. Every step that
// could fail is tried first, on copies of the new tables in the scratch memory.

#include <algorithm>

#include "runtime-loader/objects/saves/restorer.hpp"
#include "runtime-loader/objects/saves/save_mapper.hpp"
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
    record_ = figures->record;
    if (!copy_classes() || !take(record_.head_size, objects_head_) ||
        !take(scene_.scene->save_size(), save_)) {
      return scratch_is_too_small();
    }
    static_cast<void>(scene_.scene->save(save_));
    const Status status = check_setup(setup_, schema(), *figures);
    return status ? check_save() : status;
  }

  Status carry_out(void (*report)(void*, const Loss&), void* context) {
    world_.switch_over();
    Scene& owner = *scene_.scene;
    const Clock clock = scene_.clock;
    setup_.first_epoch = scene_.epoch + 1;
    for (const Slot& slot : scene_.slots) {
      setup_.first_generation = std::max(setup_.first_generation, slot.generation);
    }
    SceneState& fresh = **create_scene(scene_.world, setup_, objects_head_);
    fresh.scene = &owner;
    fresh.clock = clock;
    static_cast<void>(restore_save(fresh, save_, report, context));
    return world_.load_again();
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
    const SaveFile save(save_);
    if (save.fault() != SaveFile::Fault::none) {
      return Status(Code::damaged, "the scene's state");
    }
    const Result<SaveRules> rules =
        read_rules(scene_.world.files, record_, schema(), objects_head_);
    std::span<PartLayout::Measure> measures;
    if (!rules || !scratch_.allocate_array<plan::measure_bytes>(rules->rules.size(), measures)) {
      return rules ? scratch_is_too_small() : rules.status();
    }
    const PartLayout layout(schema(), rules->rules, measures);
    return SaveMapper(world_.manifest(), *rules, layout)
        .spare_room(save, record_.max_spawned, record_.state_size)
        .status();
  }

  SceneState& scene_;
  Stack scratch_;
  Reloading world_;
  SceneSetup setup_;
  SceneRecord record_;
  std::span<std::byte> objects_head_;
  std::span<std::byte> save_;
};

}  // namespace
}  // namespace detail

Status Scene::reload(std::span<std::byte> scratch, const Listener& listener,
                     void (*report)(void*, const Loss&), void* context) {
  detail::SceneState& state = detail::SceneState::of(*core_);
  if (state.pass_depth != 0 || state.world.is_stepping) {
    return Status(Code::busy);
  }
  detail::SceneReloading reloading(state, scratch, listener);
  const Status status = reloading.prepare();
  return status ? reloading.carry_out(report, context) : status;
}

}  // namespace worldbake
