#include "runtime-loader/objects/scene/spawning.hpp"

#include <optional>

#include "runtime-loader/objects/scene/growing.hpp"
#include "runtime-loader/objects/scene/levels.hpp"
#include "runtime-loader/objects/scene/life_cycle.hpp"
#include "runtime-loader/objects/scene/parking.hpp"
#include "runtime-loader/objects/scene/recording.hpp"
#include "runtime-loader/objects/scene/slots.hpp"

namespace worldbake {
namespace detail {
namespace {

std::optional<PrefabPlace> find_prefab(const SceneState& scene, Id id, std::uint32_t level) {
  const FamilyPages source = family_pages(scene, pages_of_prefab(scene, id, level), true);
  const std::optional<ObjectPlace> root = source.find(scene.schema, id);
  if (!root) {
    return std::nullopt;
  }
  PrefabPlace prefab{
      id, scene.world.wish_count, *root, source.pages, level, scene.homes.find_prefab(level, id)};
  const auto count = [&](const ObjectPlace& place, std::uint32_t /*parent*/) {
    const Id member = Object(place).id();
    ++prefab.object_count;
    prefab.named_count += member ? 1U : 0U;
    prefab.saved_count += member && has_saved_fields(scene, member) ? 1U : 0U;
    return 0U;
  };
  source.for_each_descendant(*root, count(*root, 0), count);
  const Object object(*root);
  prefab.owner = scene.classes.class_of(*root->group);
  prefab.rotation = Placement{{}, object.rotation()}.is_valid() ? object.rotation() : Quat();
  prefab.fields = root->fields();
  prefab.radius = bounding_radius(object);
  prefab.is_simple = prefab.object_count == 1 && !object.is_dormant();
  return prefab;
}

PrefabPlace& recent_prefab(SceneState& scene, Id id) {
  return scene.recent_prefabs[static_cast<std::size_t>(id.value) % scene.recent_prefabs.size()];
}

std::optional<PrefabPlace> choose_prefab(const SceneState& scene, Id id, std::string_view name) {
  const Manifest& manifest = scene.world.manifest;
  if (!name.empty()) {
    const LevelRecord* level = manifest.find_level(name);
    return level != nullptr && is_loaded_or_coming(scene, manifest.index_of(*level))
               ? find_prefab(scene, id, manifest.index_of(*level))
               : std::nullopt;
  }
  std::optional<PrefabPlace> prefab = find_prefab(scene, id, active_level(scene));
  for (const LevelRole role : {LevelRole::ordinary, LevelRole::airlock}) {
    if (const LoadedLevel* level = scene.levels[static_cast<std::size_t>(role)];
        !prefab && level != nullptr) {
      prefab = find_prefab(scene, id, index_of(scene, *level));
    }
  }
  return prefab;
}

bool is_within_reach(const SpawnOptions& options) {
  return options.rotation ? Placement{options.position, *options.rotation}.is_within_reach()
                          : Placement{options.position, {}}.is_within_reach();
}

/// The root's record must be reserved.
std::uint32_t add_root(SceneState& scene, const PrefabPlace& prefab, const SpawnOptions& options,
                       bool has_fields) {
  const Id id = next_spawned_id(scene);
  const std::uint32_t root = scene.table.take(true, id,
                                              flag::moved | flag::displaced | flag::recorded |
                                                  (options.keep_loaded ? flag::keeps_loaded : 0));
  // GCC would build a whole Spawn on the stack, and stall as it read that back.
  Spawn& spawn = scene.table.spawns()[root];
  spawn.origin.prefab = spawn.origin.member = prefab.id;
  spawn.spawned_with = id;
  spawn.owner_count = 0;
  spawn.has_saved_fields = has_fields;
  Actor& actor = scene.actors[root];
  point_at(actor, prefab.root, prefab.pages);
  actor.level = prefab.level;
  actor.home = prefab.home;
  actor.rotation = options.rotation ? *options.rotation : prefab.rotation;
  scene.nodes[root].position = options.position;
  scene.nodes[root].radius = prefab.radius;
  return root;
}

/// Gives a new family its storage, or else takes it away again and says what is lacking.
Status equip_family(SceneState& scene, const PrefabPlace& prefab, std::uint32_t root) {
  Status status;
  scene.table.for_family(root, [&](std::uint32_t index) {
    if (status && !scene.has(index, flag::dormant) && !scene.classes.reserve(index)) {
      status = scene.classes.exhaustion(index);
    }
  });
  if (!status) {
    scene.table.for_family(root, [&](std::uint32_t index) {
      scene.classes.release(index);
      scene.clear(index, flag::recorded);
    });
    park_dismissed(scene, root);
    scene.store.unreserve(prefab.named_count, prefab.saved_count);
  }
  return status;
}

Result<Entity> spawn_family(SceneState& scene, Id prefab_id, const SpawnOptions& options) {
  PrefabPlace chosen;
  PrefabPlace& prefab = options.level.empty() ? recent_prefab(scene, prefab_id) : chosen;
  if (prefab.id != prefab_id || prefab.object_count == 0 ||
      prefab.wish_count != scene.world.wish_count) {
    const std::optional<PrefabPlace> found = choose_prefab(scene, prefab_id, options.level);
    if (!found) {
      return Status(Code::not_loaded, options.level);
    }
    prefab = *found;
  }
  if (!is_within_reach(options)) {
    return Status(Code::out_of_range);
  }
  if (scene.table.room(true) < prefab.object_count) {
    return too_many_actors(true);
  }
  if (!scene.store.reserve(prefab.named_count, prefab.saved_count)) {
    return state_is_full();
  }
  const InnerPass pass(scene);
  const std::uint32_t root = add_root(scene, prefab, options, has_saved_fields(scene, prefab_id));
  scene.set(root, Object(prefab.root).is_dormant() ? flag::dormant : 0);
  scene.deferred.add(root);
  grow_spawned(scene, root);
  const Status status = equip_family(scene, prefab, root);
  return status ? Result<Entity>(Entity(scene, root)) : status;
}

/// Whether the prefab that was last found is still the one to spawn, has no children, and has room
/// for all but its record.
bool is_ready(const SceneState& scene, const PrefabPlace& prefab, const SpawnOptions& options) {
  return prefab.is_simple && prefab.wish_count == scene.world.wish_count && options.level.empty() &&
         scene.table.room(true) != 0 && is_within_reach(options) &&
         (prefab.owner == nullptr || prefab.owner->has_block_ready());
}

// As one function with the checks before it, GCC would run out of registers.
[[gnu::noinline, gnu::flatten]] Handle add_simple(SceneState& scene, const PrefabPlace& prefab,
                                                  const SpawnOptions& options) {
  const std::uint32_t index = add_root(scene, prefab, options, prefab.saved_count != 0);
  const bool must_wait = scene.pass_depth != 0;
  must_wait ? scene.deferred.add(index) : list_actor(scene, index);
  const Handle handle = scene.actors[index].handle;
  if (ClassState* const owner = prefab.owner) {
    void* memory = owner->pool->allocate();
    scene.classes.enlist(*owner, index, memory);
    if (!must_wait) {
      const InnerPass pass(scene);
      owner->traits.construct(memory, scene, handle, prefab.fields, scene.epoch, owner->context);
      scene.classes.count_constructed(*owner, index, memory);
    }
  }
  return handle;
}

/// The state of the unit that a prefab is, or null unless it loads on demand.
UnitState* on_demand_state(const SceneState& scene, Id prefab, std::uint32_t level) {
  const LoadedLevel* holder = holder_of_prefab(scene, prefab, level);
  const ChunkRecord* record = holder != nullptr ? holder->directory().find_prefab(prefab) : nullptr;
  if (record == nullptr || record->loads_with_level != 0) {
    return nullptr;
  }
  return &scene.world.place(holder->record().role)
              .level()
              ->units()[holder->directory().unit_of(*record)];
}

}  // namespace

const LoadedLevel* holder_of_prefab(const SceneState& scene, Id prefab, std::uint32_t level) {
  for (const LoadedLevel* holder :
       {loaded_level(scene, level), loaded_level(scene, resident_level)}) {
    if (holder != nullptr && holder->directory().find_prefab(prefab) != nullptr) {
      return holder;
    }
  }
  return nullptr;
}

PageList pages_of_prefab(const SceneState& scene, Id prefab, std::uint32_t level) {
  const LoadedLevel* holder = holder_of_prefab(scene, prefab, level);
  return holder != nullptr && holder->find_prefab(prefab)
             ? holder->pages_of(*holder->directory().find_prefab(prefab))
             : PageList();
}

bool is_prefab_held(const SceneState& scene, Id prefab, std::uint32_t level) {
  const UnitState* state = on_demand_state(scene, prefab, level);
  return state == nullptr || state->is_held;
}

bool hold_spawned_prefabs(SceneState& scene) {
  bool holds_any = false;
  const auto hold = [&](Id prefab, std::uint32_t level) {
    if (UnitState* state = on_demand_state(scene, prefab, level)) {
      state->is_held = holds_any = true;
    }
  };
  scene.table.for_each([&](std::uint32_t index) {
    if (scene.table.is_spawned(index) && scene.has(index, flag::moved) &&
        !scene.has(index, flag::on_copy)) {
      hold(scene.table.spawns()[index].origin.prefab, scene.actors[index].level);
    }
  });
  for (const Parked& record : scene.store.parked()) {
    if (record.route == Parked::Route::with_prefab) {
      hold(record.origin.prefab, record.level);
    }
  }
  return holds_any;
}

}  // namespace detail

[[gnu::flatten]] Handle Scene::spawn_simple(Id prefab_id, const SpawnOptions& options) {
  detail::SceneState& scene = detail::SceneState::of(*core_);
  const detail::PrefabPlace& prefab = detail::recent_prefab(scene, prefab_id);
  if (prefab.id != prefab_id || !detail::is_ready(scene, prefab, options) ||
      !scene.store.reserve(1, prefab.saved_count)) [[unlikely]] {
    return {};
  }
  return detail::add_simple(scene, prefab, options);
}

Result<Entity> Scene::spawn_family(Id prefab_id, const SpawnOptions& options) {
  return detail::spawn_family(detail::SceneState::of(*core_), prefab_id, options);
}

}  // namespace worldbake
