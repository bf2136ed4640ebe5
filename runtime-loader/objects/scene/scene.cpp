#include "worldbake/scene.hpp"

#include <limits>

#include "runtime-loader/objects/scene/arrivals.hpp"
#include "runtime-loader/objects/scene/finding.hpp"
#include "runtime-loader/objects/scene/levels.hpp"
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
  const std::uint64_t objects = detail::plan::objects_bytes(figures->record, figures->extras);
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
    SceneState& state = SceneState::of(*core_);
    detach(state);
    state.room.close();
    state.world.follower = nullptr;
  }
}

Status Scene::update(double real_seconds) {
  SceneState& state = SceneState::of(*core_);
  if (state.pass_depth != 0) {
    return Status(Code::busy);
  }
  const std::uint32_t limit = state.setup.options.spawns_per_frame;
  const Status status = construct_waiting(state, limit != 0 ? limit : state.waiting.size());
  announce_additions(state);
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
  announce_additions(state);
  const detail::InnerPass pass(state);
  state.classes.compact();
  state.grid.settle();
  if (!state.failure) {
    return std::exchange(state.failure, {});
  }
  const Status mismatch = state.world.mismatch.take();
  return !mismatch ? mismatch : !status ? status : state.following.shortage;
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
  return {state.table.usage(true),    state.store.usage(),         state.classes.small_usage(),
          state.classes.heap_usage(), state.table.usage(false),    state.travellers,
          state.room.data_usage(),    state.room.resource_usage(), state.room.gpu_usage()};
}

std::string_view Scene::active_level() const {
  const SceneState& state = SceneState::of(*core_);
  return name_of_level(state, detail::active_level(state));
}

Status Scene::set_active_level(std::string_view name) {
  SceneState& state = SceneState::of(*core_);
  const detail::LevelRecord* record = state.world.manifest.find_level(name);
  const std::uint32_t level = record != nullptr ? state.world.manifest.index_of(*record) : no_index;
  if (!name.empty() && (record == nullptr || !is_loaded_or_coming(state, level))) {
    return Status(record == nullptr ? Code::unknown_level : Code::not_loaded, name);
  }
  state.chosen_level = level;
  state.recent_prefabs = {};
  return {};
}

Result<Entity> Scene::spawn(std::string_view prefab, const SpawnOptions& options) {
  const Result<Entity> result = spawn(id_of("", prefab), options);
  return result.status().code() == Code::not_loaded ? Status(Code::not_loaded, prefab) : result;
}

// A handle that the game has made up may match a slot that has no object.
Entity Scene::find(Handle handle) const {
  const std::uint32_t index = core_->locate(handle);
  const bool is_live =
      index != no_index && !core_->has(index, detail::flag::absent) &&
      (core_->is_actor(index) || index % detail::block_slots < core_->block_of(index).count) &&
      core_->handle_of(index) == handle;
  return is_live ? Entity(*core_, handle) : Entity(Code::stale_handle);
}

Entity Scene::find(Id id) const {
  return find_entity(SceneState::of(*core_), id);
}

Entity Scene::find(std::string_view name) const {
  return find_by_name(SceneState::of(*core_), name, Code::not_loaded,
                      [&](Id id) { return find(id); });
}

Entity Scene::find(const Object& baked) const {
  if (!baked || baked.id()) {
    return baked ? find(baked.id()) : Entity(Code::not_loaded);
  }
  const std::uint32_t slot = SceneState::of(*core_).pages.slot_of(baked.place());
  if (slot == no_index || core_->has(core_->follow(slot), detail::flag::borrowed)) {
    return Entity(Code::not_loaded);
  }
  return core_->has(slot, detail::flag::absent) ? Entity(Code::destroyed)
                                                : Entity(*core_, core_->follow(slot));
}

Query<> Scene::all(std::string_view type) const {
  const std::uint32_t index = core_->schema->find(detail::hash(type));
  const std::uint32_t count = index != no_index ? core_->schema->types[index].family_size : 0;
  return Query<>({core_,
                  {count != 0 ? index : 0, count},
                  Status(count != 0 ? Code::ok : Code::unknown_type, type)});
}

Status Scene::move_state(std::span<std::byte> buffer) {
  SceneState& state = SceneState::of(*core_);
  if (state.world.is_busy()) {
    return Status(Code::busy);
  }
  const std::uint32_t size = detail::StateStore::size_in(buffer.size());
  detail::Stack stack(buffer);
  detail::StateStore moved;
  if (size < state.figures.record.state_size ||
      size - size % alignof(detail::Parked) < state.store.usage().used ||
      !moved.set_up(stack, size, state.figures.extras)) {
    return Status(Code::out_of_memory, "the buffer for the state");
  }
  moved.copy_from(state.store);
  state.store = moved;
  state.setup.state = buffer;
  return {};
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
