#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "formats/saves/home_index.hpp"
#include "formats/saves/part_layout.hpp"
#include "formats/saves/scene_figures.hpp"
#include "runtime-loader/objects/slots/actor_table.hpp"
#include "runtime-loader/objects/slots/page_table.hpp"
#include "runtime-loader/objects/spatial/spatial_grid.hpp"
#include "runtime-loader/objects/state/marks.hpp"
#include "runtime-loader/objects/storage/class_table.hpp"
#include "runtime-loader/objects/travel/fetcher.hpp"
#include "runtime-loader/world/world_state.hpp"
#include "worldbake/scene.hpp"

namespace worldbake::detail {

/// Where a prefab lies, for the level that it was last spawned in.
struct PrefabPlace {
  Id id;
  std::uint64_t wish_count = 0;  ///< The world's count, when the level was chosen.
  ObjectPlace root;
  PageList pages;
  std::uint32_t level = 0;
  std::uint32_t home = no_index;
  std::uint32_t object_count = 0;
  std::uint32_t named_count = 0;
  std::uint32_t saved_count = 0;  ///< How many of the named objects have saved fields.

  // The members below describe the prefab's root.
  bool is_simple = false;  ///< The root has no children, and is awake.
  Quat rotation{};
  float radius = 0;
  ClassState* owner = nullptr;
  const std::byte* fields = nullptr;
};

/// What a scene is made from.
struct SceneSetup {
  std::span<std::byte> objects;
  std::span<std::byte> classes;
  /// The list of classes in the options is valid only while the scene is being made.
  SceneOptions options;
  std::span<std::byte> state{};  ///< The buffer that `move_state` was last given.

  /// After a reload, these counters go on from where they were, so that any handle from before is
  /// stale.
  std::uint32_t first_generation = 1;
  std::uint64_t first_epoch = 1;
};

/// How far a scene has come in loading its actors by where they stand.
struct Following {
  std::uint64_t wish_count = 0;       ///< The world's count, as of the last review.
  bool has_moved = false;             ///< Some actor has moved or come since then.
  bool has_new_chunks = false;        ///< Some chunk or level has come or gone since then.
  bool must_rate = false;             ///< Some parked object is new, or is wanted and still parked.
  bool has_changed_families = false;  ///< A review has to go round again.

  /// For the number of each layer's name, how it streams in the current level. See LayerUse.
  std::span<std::uint32_t> layer_rules;
  /// Where no cells apply, an object is beside a source within this distance.
  double beside = 0;
  std::uint32_t leaving_chunk = no_index;  ///< The chunk of the current level that is now going.

  /// The nearest object that the room for travellers had no space for, and the room's count of
  /// freed copies at that time.
  Id refused;
  std::uint64_t freed_count = 0;
  Status refusal;

  Status shortage;  ///< Why some wanted object is not loaded, as of the last review.
  Status failure;   ///< Why the last object that could not be fetched has failed.
};

/// All the data of a Scene, which lies at the bottom of its first buffer. The functions that work
/// on it are in the other headers of this folder, one header for each job.
struct SceneState final : SceneCore, LevelFollower {
  SceneState(WorldState& loader, const SceneSetup& how, const SceneFigures& sizes)
      : world(loader), setup(how), figures(sizes) {}

  static SceneState& of(SceneCore& core) { return static_cast<SceneState&>(core); }
  static const SceneState& of(const SceneCore& core) {
    return static_cast<const SceneState&>(core);
  }

  WorldState& world;
  SceneSetup setup;
  SceneFigures figures;
  SaveRules rules;
  HomeIndex homes;
  PartLayout layout;
  PageTable pages;
  ActorTable table;
  SpatialGrid grid;
  StateStore store;
  Marks marks{homes, store};
  ClassTable classes;
  TravelRoom room{world};
  Fetcher fetcher{world, rules, room};
  Following following;

  SlotSet waiting;    ///< Loaded, with no instance yet.
  SlotSet deferred;   ///< Made, woken or put to sleep during a pass.
  SlotSet condemned;  ///< Destroyed during a pass.
  SlotSet leaving;    ///< About to lose their instances.
  SlotSet untold;     ///< The observer may have to hear that these are added.
  SlotSet told;       ///< The observer has heard that these are added.

  /// The state of each of `rules.switches`, for the levels that are not loaded.
  std::span<bool> switches;

  /// The index is a LevelRole. A level is here from before its first chunk arrives until its last
  /// chunk has left.
  std::array<const LoadedLevel*, 3> levels{};
  std::uint32_t chosen_level = no_index;  ///< The level that the game has made active.
  std::array<PrefabPlace, 16> recent_prefabs{};

  Clock clock;
  Status failure;  ///< A failure that happened with no caller to tell. The next update returns it.
  Usage travellers;
  Handle last_borrowed;
  std::uint64_t spawn_count = 0;
  bool has_had_overlays = false;  ///< The last save that was restored says so.
  std::uint64_t copies_revision = 0;
  std::uint32_t pass_depth = 0;
  bool is_dismissing = false;  ///< The destructors of objects that are leaving are running.
  bool is_detaching = false;   ///< Every object is leaving.

  bool has_observer() const { return world.options.observer != nullptr; }

  // The world calls these. follower.cpp defines them.
  bool is_busy() const override { return pass_depth != 0; }
  void begin_step() override;
  void follow_sources(bool streams) override;
  void end_step(bool must_fit) override;
  bool is_done() const override;
  Status first_failure() const override;
  void retry() override;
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

/// The status for when the slots of one kind of actor have run out.
inline Status too_many_actors(bool spawned) {
  return spawned ? Status(Code::too_many_spawned, "settings.max_spawned")
                 : Status(Code::too_many_moved, "settings.max_moved");
}

}  // namespace worldbake::detail
