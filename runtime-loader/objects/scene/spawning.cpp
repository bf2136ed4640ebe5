#include "runtime-loader/objects/scene/spawning.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "runtime-loader/objects/scene/life_cycle.hpp"
#include "runtime-loader/objects/scene/moving.hpp"
#include "runtime-loader/objects/scene/recording.hpp"
#include "runtime-loader/objects/scene/slots.hpp"

namespace worldbake {
namespace detail {
namespace {

constexpr std::uint8_t resident = static_cast<std::uint8_t>(LevelRole::resident);

/// The order in which levels are offered a new object.
constexpr LevelRole homes[] = {LevelRole::ordinary, LevelRole::airlock, LevelRole::resident};

Objects<> objects_of(const PrefabPlace& prefab) {
  return Objects<>({prefab.root.schema, nullptr, {prefab.pages}});
}

Object find_member(const PrefabPlace& prefab, Id member) {
  for (const Object object : objects_of(prefab)) {
    if (object.id() == member) {
      return object;
    }
  }
  return Object();
}

/// Finds a prefab that a level has for itself, or that it shares with all the other levels.
std::optional<PrefabPlace> find_prefab(const SceneState& scene, Id id, std::uint8_t level) {
  const LoadedLevel* holder = holder_of_prefab(scene, id, level);
  const std::optional<ObjectPlace> root =
      holder != nullptr ? holder->find_prefab(id) : std::nullopt;
  if (!root) {
    return std::nullopt;
  }
  const PageList pages = holder->pages_of(*holder->directory().find_prefab(id));
  PrefabPlace prefab{id, id_of(scene.levels[level]->name()), *root, pages, 0, level};
  prefab.object_count = static_cast<std::uint32_t>(objects_of(prefab).count());
  const Object object(*root);
  prefab.owner = scene.classes.class_of(*root->group);
  prefab.rotation = Placement{{}, object.rotation()}.is_valid() ? object.rotation() : Quat();
  prefab.radius = bounding_radius(object);
  prefab.is_simple = prefab.object_count == 1 && !object.is_dormant();
  return prefab;
}

PrefabPlace& recent_prefab(SceneState& scene, Id id) {
  return scene.recent_prefabs[static_cast<std::size_t>(id.value) % scene.recent_prefabs.size()];
}

std::optional<PrefabPlace> choose_prefab(const SceneState& scene, Id id, std::string_view name) {
  for (const LevelRole role : homes) {
    const auto level = static_cast<std::uint8_t>(role);
    if (scene.levels[level] != nullptr && (name.empty() || scene.levels[level]->name() == name)) {
      if (const std::optional<PrefabPlace> prefab = find_prefab(scene, id, level)) {
        return prefab;
      }
    }
  }
  return std::nullopt;
}

bool is_within_reach(const SpawnOptions& options) {
  return options.rotation ? Placement{options.position, *options.rotation}.is_within_reach()
                          : Placement{options.position, {}}.is_within_reach();
}

Id next_id(SceneState& scene) {
  return {spawned_id_base + ++scene.spawn_count};
}

std::uint32_t add_root(SceneState& scene, const PrefabPlace& prefab, const SpawnOptions& options) {
  const std::uint32_t root =
      add_spawned(scene, next_id(scene), {prefab.id, prefab.id, prefab.level_id});
  Slot& slot = scene.slots[root];
  slot.point_at(prefab.root, prefab.level);
  slot.flags = Slot::spawned | Slot::named | Slot::moved | Slot::displaced;
  slot.rotation = options.rotation ? *options.rotation : prefab.rotation;
  scene.nodes[root].position = options.position;
  scene.nodes[root].radius = prefab.radius;
  return root;
}

/// Spawns the children that a member has in its prefab, either all of them or only the scenery.
/// Scenery whose parent is scenery too becomes a child of the root. This returns false if the slots
/// run out.
bool add_children(SceneState& scene, const PrefabPlace& prefab, std::uint32_t parent,
                  bool only_scenery) {
  const Id member = scene.table.spawns()[parent].origin.member;
  if (!member) {
    return true;
  }
  for (const Object object : objects_of(prefab)) {
    const Id wanted_parent = object.parent() ? object.parent() : prefab.id;
    if (wanted_parent != member || object.id() == prefab.id || (only_scenery && object.id())) {
      continue;
    }
    if (scene.table.free_count(true) == 0) {
      return false;
    }
    const auto child =
        add_spawned(scene, next_id(scene), {prefab.id, object.id(), prefab.level_id});
    bind_slot(scene, child, object.place(), prefab.level);
    scene.table.adopt(parent, child);
    put_as_baked(scene, child);
  }
  return true;
}

/// Gives a new root its descendants, and gives them all their storage. Otherwise it says what is
/// lacking.
Status equip_family(SceneState& scene, const PrefabPlace& prefab, std::uint32_t root) {
  Status status;
  scene.table.for_family(root, [&](std::uint32_t index) {
    if (status && !add_children(scene, prefab, index, false)) {
      status = too_many_spawned();
    }
    if (status && !scene.slots[index].has(Slot::dormant) && !scene.classes.reserve(index)) {
      status = scene.classes.exhaustion(scene.slots[index]);
    }
  });
  if (!status) {
    scene.table.for_family(root, [&](std::uint32_t index) { scene.classes.release(index); });
    remove_spawned(scene, root);
  }
  return status;
}

void unpark(SceneState& scene, const PrefabPlace& prefab, std::uint32_t index) {
  Slot& slot = scene.slots[index];
  if (slot.has(Slot::absent)) {
    const Object spawner = find_member(prefab, scene.table.spawns()[index].origin.member);
    if (!spawner || (slot.parent != no_index && scene.slots[slot.parent].has(Slot::absent))) {
      return;
    }
    bind_slot(scene, index, spawner.place(), prefab.level);
    if (!slot.has(Slot::moved)) {
      put_as_baked(scene, index);
    }
    take_up_parts(scene, index);
    if (!add_children(scene, prefab, index, true)) {
      scene.failure = too_many_spawned();
    }
  }
  show_spawned(scene, index);
  if (!slot.has(Slot::dormant) && scene.classes.class_of(slot) != nullptr) {
    scene.waiting.add(index);
  }
}

}  // namespace

}  // namespace detail

// Games spawn objects with no children by the thousand, so those take a short cut that calls
// nothing.
[[gnu::flatten]] Result<Entity> Scene::spawn(Id prefab_id, const SpawnOptions& options) {
  detail::SceneState& scene = detail::SceneState::of(*core_);
  const detail::PrefabPlace& prefab = detail::recent_prefab(scene, prefab_id);
  detail::ClassState* const owner = prefab.owner;
  if (prefab.id != prefab_id || !prefab.is_simple || !options.level.empty() ||
      scene.table.free_count(true) == 0 || !detail::is_within_reach(options) ||
      (owner != nullptr && !owner->has_block_ready())) [[unlikely]] {
    return spawn_family(scene, prefab_id, options);
  }
  const std::uint32_t index = detail::add_root(scene, prefab, options);
  detail::Slot& slot = scene.slots[index];
  const std::uint32_t generation = slot.generation;
  void* memory = nullptr;
  if (owner != nullptr) {
    memory = owner->pool->allocate();
    detail::ClassTable::enlist(*owner, slot, index, memory);
  }
  if (scene.pass_depth != 0) {
    scene.deferred.add(index);
  } else {
    const detail::InnerPass pass(scene);
    show_spawned(scene, index);
    if (owner != nullptr) {
      scene.classes.construct(*owner, slot, index, memory);
    }
  }
  return Entity(scene, Handle{index, generation});
}

namespace detail {

[[gnu::noinline]] Result<Entity> spawn_family(SceneState& scene, Id prefab_id,
                                              const SpawnOptions& options) {
  PrefabPlace chosen;
  PrefabPlace& prefab = options.level.empty() ? recent_prefab(scene, prefab_id) : chosen;
  if (prefab.id != prefab_id || prefab.object_count == 0) {
    const std::optional<PrefabPlace> found = choose_prefab(scene, prefab_id, options.level);
    if (!found) {
      return Status(Code::not_loaded, options.level);
    }
    prefab = *found;
  }
  if (!is_within_reach(options)) {
    return Status(Code::out_of_range);
  }
  if (scene.table.free_count(true) < prefab.object_count) {
    return too_many_spawned();
  }
  const std::uint32_t root = add_root(scene, prefab, options);
  scene.slots[root].set(Object(prefab.root).is_dormant() ? Slot::dormant : 0);
  if (const Status status = equip_family(scene, prefab, root); !status) {
    return status;
  }
  const Entity entity(scene, root);
  const InnerPass pass(scene);
  scene.deferred.add(root);
  return entity;
}

void bring_to_life(SceneState& scene, std::uint32_t root) {
  scene.table.for_family(root, [&](std::uint32_t index) {
    if (!scene.slots[index].has(Slot::shown | Slot::absent)) {
      show_spawned(scene, index);
    }
  });
  scene.table.for_family(root, [&](std::uint32_t index) {
    const Slot& slot = scene.slots[index];
    if (slot.has(Slot::has_storage) && !slot.has(Slot::constructed | Slot::doomed)) {
      scene.classes.construct(index);
    }
  });
}

bool is_in_prefab_of(const SceneState& scene, std::uint32_t index, Id member) {
  const std::optional<PrefabPlace> prefab =
      find_prefab(scene, scene.table.spawns()[index].origin.prefab, scene.slots[index].level);
  return prefab && find_member(*prefab, member);
}

const LoadedLevel* holder_of_prefab(const SceneState& scene, Id prefab, std::size_t level) {
  for (const LoadedLevel* holder : {scene.levels[level], scene.levels[resident]}) {
    if (holder == nullptr || holder->directory().find_prefab(prefab) != nullptr) {
      return holder;
    }
  }
  return nullptr;
}

bool hold_spawned_prefabs(SceneState& scene) {
  std::array<Id, 3> level_ids{};
  for (std::size_t role = 0; role < level_ids.size(); ++role) {
    level_ids[role] = scene.levels[role] != nullptr ? id_of(scene.levels[role]->name()) : Id();
  }
  bool holds_any = false;
  for (std::uint32_t root = 0; root < scene.table.spawns().size(); ++root) {
    if (!scene.slots[root].has(Slot::spawned) || scene.slots[root].parent != no_index) {
      continue;
    }
    const Origin& origin = scene.table.spawns()[root].origin;
    const auto role =
        static_cast<std::size_t>(std::ranges::find(level_ids, origin.level) - level_ids.begin());
    const LoadedLevel* holder =
        role < level_ids.size() ? holder_of_prefab(scene, origin.prefab, role) : nullptr;
    const ChunkRecord* prefab =
        holder != nullptr ? holder->directory().find_prefab(origin.prefab) : nullptr;
    if (prefab != nullptr && prefab->loads_with_level == 0) {
      LoadedLevel& level = *scene.world.place(holder->record().role).level();
      level.units()[level.directory().unit_of(*prefab)].is_held = true;
      holds_any = true;
    }
  }
  return holds_any;
}

void return_spawned(SceneState& scene, std::uint8_t level) {
  const Id level_id = id_of(scene.levels[level]->name());
  for (std::uint32_t root = 0; root < scene.table.spawns().size(); ++root) {
    const Spawn& spawn = scene.table.spawns()[root];
    const Slot& slot = scene.slots[root];
    if (slot.has(Slot::spawned) && slot.has(Slot::absent) && spawn.origin.level == level_id &&
        slot.parent == no_index) {
      if (const std::optional<PrefabPlace> prefab =
              find_prefab(scene, spawn.origin.prefab, level)) {
        scene.table.for_family(root, [&](std::uint32_t index) { unpark(scene, *prefab, index); });
      }
    }
  }
}

void park_spawned(SceneState& scene, std::uint8_t level, Id prefab) {
  const auto for_each_here = [&](auto visit) {
    for (std::uint32_t index = 0; index < scene.table.spawns().size(); ++index) {
      if (!scene.slots[index].has(Slot::absent) && scene.slots[index].level == level &&
          (!prefab || scene.table.spawns()[index].origin.prefab == prefab)) {
        visit(index);
      }
    }
  };
  {
    const InnerPass pass(scene);
    for_each_here([&](std::uint32_t index) { scene.slots[index].set(Slot::in_transit); });
    for_each_here([&](std::uint32_t index) { scene.classes.release(index); });
  }
  for_each_here([&](std::uint32_t index) {
    if (!scene.slots[index].has(Slot::named) || scene.table.spawns()[index].owner_count != 0) {
      remove_spawned(scene, index);
    } else {
      hide(scene, index);
      scene.slots[index].clear(Slot::in_transit);
    }
  });
}

}  // namespace detail
}  // namespace worldbake
