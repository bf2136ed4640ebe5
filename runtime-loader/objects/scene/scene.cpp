#include "worldbake/scene.hpp"

#include <limits>

#include "runtime-loader/objects/scene/arrivals.hpp"
#include "runtime-loader/objects/scene/life_cycle.hpp"
#include "runtime-loader/objects/scene/opening.hpp"
#include "runtime-loader/objects/scene/slots.hpp"

namespace worldbake {

using detail::no_index;
using detail::SceneFigures;
using detail::SceneState;
using detail::WorldState;

namespace {

std::optional<SceneFigures> figures_of(const World& world) {
  return SceneFigures::open(WorldState::of(world).head, WorldState::of(world).manifest.schema);
}

}  // namespace

Result<SceneBytes> Scene::required_bytes(const World& world, const SceneOptions& options) {
  const std::optional<SceneFigures> figures = figures_of(world);
  if (!figures) {
    return Status(Code::damaged, detail::FileName().view());
  }
  const Result<std::size_t> classes =
      detail::ClassTable::required_bytes(WorldState::of(world).manifest.schema, *figures, options);
  if (!classes) {
    return classes.status();
  }
  const std::uint64_t objects = detail::plan::objects_bytes(figures->record);
  if (objects > std::uint64_t{std::numeric_limits<std::ptrdiff_t>::max()}) {
    return Status(Code::out_of_memory, "the buffer for objects");
  }
  return SceneBytes{static_cast<std::size_t>(objects), *classes};
}

Result<Scene> Scene::open(World& world, std::span<std::byte> objects, std::span<std::byte> classes,
                          const SceneOptions& options) {
  WorldState& loader = WorldState::of(world);
  if (loader.follower != nullptr || loader.is_stepping) {
    return Status(Code::busy, world.name());
  }
  const std::optional<SceneFigures> figures = figures_of(world);
  const detail::SceneSetup setup{objects, classes, options};
  const Status status = figures ? check_setup(setup, loader.manifest.schema, *figures)
                                : Status(Code::damaged, detail::FileName().view());
  const Result<SceneState*> state = status ? create_scene(loader, setup, {}) : status;
  if (!state) {
    return state.status();
  }
  attach(**state);
  return Scene(**state);
}

// The scene is moved into a Result at once, and each move tells the core where the scene now is.
Scene::Scene(detail::SceneCore& core) : core_(&core) {}

Scene::Scene(Scene&& other) noexcept {
  *this = std::move(other);
}

Scene& Scene::operator=(Scene&& other) noexcept {
  if (this != &other) {
    close();
    core_ = std::exchange(other.core_, nullptr);
    if (core_ != nullptr) {
      core_->scene = this;
    }
  }
  return *this;
}

Scene::~Scene() {
  close();
}

void Scene::close() {
  if (core_ != nullptr) {
    detach(SceneState::of(*core_));
    SceneState::of(*core_).world.follower = nullptr;
  }
}

Status Scene::update(double real_seconds) {
  SceneState& state = SceneState::of(*core_);
  if (state.pass_depth != 0) {
    return Status(Code::busy);
  }
  const std::uint32_t limit = state.setup.options.spawns_per_frame;
  const Status status = construct_waiting(state, limit != 0 ? limit : state.waiting.size());
  const Tick tick{*this, state.clock.is_paused ? 0 : real_seconds * state.clock.scale,
                  real_seconds};
  state.clock.seconds += tick.seconds;
  {
    const detail::InnerPass pass(state);
    for (const detail::ClassState& each : state.classes.classes()) {
      if (each.traits.update != nullptr) {
        each.traits.update(each.live(), tick);
      }
    }
  }
  const detail::InnerPass pass(state);
  state.classes.compact();
  state.grid.settle();
  return state.failure ? status : std::exchange(state.failure, {});
}

Status Scene::finish_spawning() {
  SceneState& state = SceneState::of(*core_);
  return state.pass_depth == 0 ? construct_waiting(state, state.waiting.size())
                               : Status(Code::busy);
}

std::size_t Scene::waiting_count() const {
  return SceneState::of(*core_).waiting.size();
}

Clock& Scene::clock() {
  return SceneState::of(*core_).clock;
}

SceneUsage Scene::usage() const {
  const SceneState& state = SceneState::of(*core_);
  return {state.table.spawned_usage(), state.store.usage(), state.classes.small_usage(),
          state.classes.heap_usage()};
}

Result<Entity> Scene::spawn(std::string_view prefab, const SpawnOptions& options) {
  const Result<Entity> result = spawn(id_of("", prefab), options);
  return result.status().code() == Code::not_loaded ? Status(Code::not_loaded, prefab) : result;
}

Entity Scene::find(Handle handle) const {
  return is_current(SceneState::of(*core_), handle) ? Entity(*core_, handle.index)
                                                    : Entity(Code::stale_handle);
}

Entity Scene::find(Id id) const {
  return find_entity(SceneState::of(*core_), id);
}

Entity Scene::find(std::string_view name) const {
  if (name.find(':') != std::string_view::npos) {
    return find(id_of(name));
  }
  for (const detail::LoadedLevel* level : SceneState::of(*core_).levels) {
    const Entity found = level != nullptr ? find(id_of(level->name(), name)) : Entity();
    if (found || found.status().code() == Code::destroyed) {
      return found;
    }
  }
  return Entity(Code::not_loaded);
}

Entity Scene::find(const Object& baked) const {
  const SceneState& state = SceneState::of(*core_);
  const std::uint32_t index = baked ? find_baked(state, baked.place()) : no_index;
  if (index == no_index) {
    return Entity(Code::not_loaded);
  }
  return state.slots[index].has(detail::Slot::absent) ? Entity(Code::destroyed)
                                                      : Entity(*core_, index);
}

Query<> Scene::all(std::string_view type) const {
  const std::uint32_t index = core_->schema->find(detail::hash(type));
  const std::uint32_t count = index != no_index ? core_->schema->types[index].family_size : 0;
  return Query<>({core_, {count != 0 ? index : 0, count}});
}

std::size_t Scene::class_count() const {
  return SceneState::of(*core_).classes.classes().size();
}

detail::InstanceList Scene::instances_of(std::size_t index, const char* tag) const {
  const detail::ClassState& each = SceneState::of(*core_).classes.classes()[index];
  if (each.constructed == 0 || tag == each.traits.tag) {
    return each.live();
  }
  // A base class lies at the same offset in every instance.
  auto* first = static_cast<std::byte*>(each.instance_at(0));
  auto* base = static_cast<std::byte*>(each.traits.to_base(first, tag));
  return base != nullptr ? detail::InstanceList{each.base + (base - first), each.live().offsets}
                         : detail::InstanceList();
}

}  // namespace worldbake
