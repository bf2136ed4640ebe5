#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <span>

#include "formats/saves/part_layout.hpp"
#include "formats/saves/save_rules.hpp"
#include "formats/saves/scene_figures.hpp"
#include "runtime-loader/objects/scene/slot_set.hpp"
#include "runtime-loader/objects/scene/slot_table.hpp"
#include "runtime-loader/objects/spatial/spatial_grid.hpp"
#include "runtime-loader/objects/state/state_store.hpp"
#include "runtime-loader/objects/storage/class_table.hpp"
#include "runtime-loader/world/world_state.hpp"
#include "worldbake/scene.hpp"

namespace worldbake::detail {

/// Where a prefab lies, for one of the levels that can spawn it.
struct PrefabPlace {
  Id id;
  Id level_id;
  ObjectPlace root;
  PageList pages;
  std::uint32_t object_count = 0;
  std::uint8_t level = 0;

  // Of its root.
  bool is_simple = false;  ///< It is alone and awake.
  Quat rotation{};
  float radius = 0;
  ClassState* owner = nullptr;
};

/// With its scale applied.
inline float bounding_radius(const Object& spawner) {
  const Vec3 scale = spawner.scale();
  const float radius =
      spawner.radius() * std::max({std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)});
  return radius > 0 ? radius : 0;
}

/// What a scene is made from.
struct SceneSetup {
  std::span<std::byte> objects;
  std::span<std::byte> classes;
  SceneOptions options;  ///< Its list of classes is good only while the scene is being made.

  /// After a reload these go on from where they were, so that what was kept from before is stale.
  std::uint32_t first_generation = 1;
  std::uint64_t first_epoch = 1;

  /// Whether the classes suit a bake, and the buffers are large enough for it.
  Status check(const SchemaView& schema, const SceneFigures& figures) const;
};

/// Reads the objects file's head into `target`, if the bake has one.
Result<SaveRules> read_rules(Files& files, const SceneRecord& record, const SchemaView& schema,
                             std::span<std::byte> target);

/// All that a Scene is, at the bottom of its first buffer.
struct SceneState final : SceneCore, Observer {
  SceneState(WorldState& loader, const SceneSetup& how) : world(loader), setup(how) {}

  /// One that has no objects yet, and that the world tells of what comes and goes. The setup has
  /// passed its check. Given the objects file's head, it reads nothing and cannot fail.
  static Result<SceneState*> create(WorldState& world, const SceneSetup& setup, Bytes objects_head);

  static SceneState& of(SceneCore& core) { return static_cast<SceneState&>(core); }
  static const SceneState& of(const SceneCore& core) {
    return static_cast<const SceneState&>(core);
  }

  WorldState& world;
  SceneSetup setup;
  SaveRules rules;
  PartLayout layout;
  SlotTable table;
  SpatialGrid grid;
  StateStore store;
  ClassTable classes;
  SlotSet waiting;           ///< Loaded, with no instance yet.
  SlotSet deferred;          ///< Spawned, woken or destroyed during a pass.
  std::span<bool> switches;  ///< By `rules.switches`, for the levels that are not loaded.

  /// By LevelRole. A level is here from before its first chunk arrives until its last has left.
  std::array<const LoadedLevel*, 3> levels{};
  std::array<PrefabPlace, 16> recent_prefabs{};

  Clock clock;
  Status failure;  ///< One that there was nobody to tell of, for the next update to give.
  std::uint64_t spawn_count = 0;
  std::uint32_t pass_depth = 0;

  // scene_state.cpp
  void reset_switches();

  /// These act as if every loaded level had just arrived, or were about to leave.
  void attach();
  void detach();

  Entity find(Id id);
  Status construct_waiting(std::size_t limit);

  ObjectPlace place_of(const Slot& slot) const { return {schema, slot.page, slot.group, slot.row}; }
  bool is_spawned_id(Id id) const { return id.value - spawned_id_base - 1 < spawn_count; }

  bool is_current(Handle handle) const {
    return handle.index < slots.size() && slots[handle.index].generation == handle.generation &&
           !slots[handle.index].has(Slot::absent);
  }

  // arrivals.cpp
  void level_arrived(LoadedLevel& level) override;
  void chunk_arrived(const LoadedLevel& level, std::uint32_t chunk) override;
  void chunk_leaving(const LoadedLevel& level, std::uint32_t chunk) override;
  void level_leaving(const LoadedLevel& level) override;

  /// The slot of a loaded object, or `no_index`.
  std::uint32_t find_baked(const ObjectPlace& place) const;

  /// Whether one of `rules.switches` is on now.
  bool is_on(std::size_t switch_index) const;

  // spawning.cpp
  /// Whether the prefab that a live object was spawned from has an object with this id.
  bool is_in_prefab_of(std::uint32_t index, Id member) const;

  Result<Entity> spawn(Id prefab, const SpawnOptions& options);
  PrefabPlace& recent_prefab(Id id) {
    return recent_prefabs[static_cast<std::size_t>(id.value) % recent_prefabs.size()];
  }
  void return_spawned(std::uint8_t level);
  void park_spawned(std::uint8_t level);

  /// A slot for a spawned object, of which there must be one. It is absent.
  std::uint32_t add_spawned(Id id, const Origin& origin) {
    const std::uint32_t index = table.take(true, id);
    table.spawns()[index] = {origin, 0};
    slots[index].set(Slot::spawned);
    return index;
  }

  /// Makes a family that has its storage visible, and constructs it. During a pass.
  void bring_to_life(std::uint32_t root);

  /// Frees the slot of a spawned object that has no instance, and that no family links to.
  void free_spawned(std::uint32_t index) {
    if (slots[index].has(Slot::edited)) {
      store.forget(slots[index].id);
    }
    hide(index);
    table.release(index);
  }

  // life_cycle.cpp
  Status wake(std::uint32_t index);
  Status destroy(std::uint32_t root);
  void do_deferred();

  /// Frees the slots of a family of spawned objects, none of which has an instance.
  void remove_spawned(std::uint32_t root);

  /// Makes an object absent, and its handles stale. It has no instance.
  void hide(std::uint32_t index) {
    Slot& slot = slots[index];
    if (slot.has(Slot::shown) && table.is_spawned(index)) {
      table.unlink_run(index);
    }
    grid.remove(index);
    waiting.remove(index);
    deferred.remove(index);
    slot.generation += slot.has(Slot::absent) ? 0U : 1U;
    slot.clear(Slot::shown);
    slot.set(Slot::absent);
    ++epoch;
  }

  /// Puts a spawned object in a run of its own, and in the grid.
  void show_spawned(std::uint32_t index) {
    Slot& slot = slots[index];
    slot.set(Slot::shown | Slot::run_changed);
    table.link_run(index);
    grid.touch(index);
  }

  /// Points a slot at its spawner, and takes the radius and dormancy from that.
  void bind(std::uint32_t index, const ObjectPlace& place, std::uint8_t level);

  // moving.cpp
  Status move(std::uint32_t index, const Placement& placement);
  Placement placement_of(std::uint32_t index) const {
    return {nodes[index].position, slots[index].rotation};
  }

  void put(std::uint32_t index, const Placement& placement) {
    nodes[index].position = placement.position;
    slots[index].rotation = placement.rotation;
  }

  /// Places an object that has not itself moved: where it was baked, or as far from its parent.
  void put_as_baked(std::uint32_t index);

  // restorer.cpp
  Result<Restored> restore(Bytes save, void (*report)(void*, const Loss&), void* context);

  // recording.cpp
  /// Notes that something has happened to a baked object that has an id. False for lack of room.
  [[nodiscard]] bool record(std::uint32_t index, std::uint8_t happening);

  /// The baked struct of an object's own type, or of one of its components. Null if it has none.
  const std::byte* baked_part(const Slot& slot, std::uint32_t type) const;

  /// Says that the store has fields of an object, which can no longer be read from its page.
  void mark_edited(std::uint32_t index);

  /// Completes an object's parts from its page, once that is known.
  void take_up_parts(std::uint32_t index);

  /// From now on, queries look at each slot of this object's run.
  void mark_run(std::uint32_t index) {
    if (!table.is_spawned(index)) {
      slots[slots[index].run].set(Slot::run_changed);
    }
  }
};

/// As Pass, for the library's own use.
class InnerPass {
 public:
  explicit InnerPass(SceneState& scene) : scene_(scene) { ++scene.pass_depth; }
  InnerPass(const InnerPass&) = delete;
  InnerPass& operator=(const InnerPass&) = delete;
  ~InnerPass() { end(scene_); }

  static void end(SceneState& scene) {
    if (scene.pass_depth == 1 && !scene.deferred.empty()) {
      scene.do_deferred();
    }
    --scene.pass_depth;
  }

 private:
  SceneState& scene_;
};

inline Status state_is_full() {
  return Status(Code::state_full, "settings.state_size");
}

inline Status too_many_spawned() {
  return Status(Code::too_many_spawned, "settings.max_spawned");
}

inline void SceneState::bind(std::uint32_t index, const ObjectPlace& place, std::uint8_t level) {
  const Object spawner(place);
  Slot& slot = slots[index];
  slot.point_at(place, level);
  slot.clear(Slot::absent | Slot::dormant);
  slot.set((place.index < place.group->named_count ? Slot::named : 0) |
           (spawner.is_dormant() && !slot.has(Slot::woken) ? Slot::dormant : 0));
  nodes[index].radius = bounding_radius(spawner);
}

}  // namespace worldbake::detail
