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

  // The members below describe the prefab's root.
  bool is_simple = false;  ///< The root has no children, and is awake.
  Quat rotation{};
  float radius = 0;
  ClassState* owner = nullptr;
};

/// What a scene is made from.
struct SceneSetup {
  std::span<std::byte> objects;
  std::span<std::byte> classes;
  /// The list of classes in the options is valid only while the scene is being made.
  SceneOptions options;

  /// After a reload, these counters go on from where they were, so that any handle from before is
  /// stale.
  std::uint32_t first_generation = 1;
  std::uint64_t first_epoch = 1;
};

/// All the data of a Scene, which lies at the bottom of its first buffer. The functions that work
/// on it are in the other headers of this folder, one header for each job.
struct SceneState final : SceneCore, LevelFollower {
  SceneState(WorldState& loader, const SceneSetup& how) : world(loader), setup(how) {}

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
  SlotSet waiting;   ///< Loaded, with no instance yet.
  SlotSet deferred;  ///< Spawned, woken or destroyed during a pass.
  /// The state of each of `rules.switches`, for the levels that are not loaded.
  std::span<bool> switches;

  /// The index is a LevelRole. A level is here from before its first chunk arrives until its last
  /// chunk has left.
  std::array<const LoadedLevel*, 3> levels{};
  std::array<PrefabPlace, 16> recent_prefabs{};

  Clock clock;
  Status failure;  ///< A failure that happened with no caller to tell. The next update returns it.
  std::uint64_t spawn_count = 0;
  std::uint32_t pass_depth = 0;

  // The world calls these. arrivals.cpp defines them.
  void level_arrived(LoadedLevel& level) override;
  void chunk_arrived(const LoadedLevel& level, std::uint32_t chunk) override;
  void chunk_leaving(const LoadedLevel& level, std::uint32_t chunk) override;
  void level_leaving(const LoadedLevel& level) override;
  void prefab_arrived() override;
  void prefab_left(const LoadedLevel& level, std::uint32_t unit) override;
  bool hold_prefabs() override;
};

inline Status state_is_full() {
  return Status(Code::state_full, "settings.state_size");
}

inline Status too_many_spawned() {
  return Status(Code::too_many_spawned, "settings.max_spawned");
}

}  // namespace worldbake::detail
