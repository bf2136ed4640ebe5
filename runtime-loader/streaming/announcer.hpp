#pragma once

#include <cstdint>
#include <utility>

#include "runtime-loader/level/loaded_level.hpp"
#include "runtime-loader/streaming/departures.hpp"
#include "runtime-loader/streaming/loading_context.hpp"
#include "worldbake/events.hpp"
#include "worldbake/observer.hpp"

namespace worldbake::detail {

/// A part of the runtime that has to hear of every arrival and departure, whichever call causes it.
/// It hears of an arrival before the game's listener does, and of a departure after.
class LevelFollower {
 public:
  /// Whether the follower is running code of the game's, during which nothing may load or unload.
  virtual bool is_busy() const = 0;

  /// Each step of the world calls these three, in order. Chunks come and go between the first two.
  /// `streams` is as for `WorldState::step`.
  virtual void begin_step() = 0;
  virtual void follow_sources(bool streams) = 0;
  virtual void end_step(bool must_fit) = 0;

  /// These are about what the follower loads for itself.
  virtual bool is_done() const = 0;
  virtual Status first_failure() const = 0;
  virtual void retry() = 0;

  /// This is called before any of the level's chunks arrive. A layer that is switched here is in
  /// that state from the start.
  virtual void level_arrived(LoadedLevel& level) = 0;
  virtual void chunk_arrived(const LoadedLevel& level, std::uint32_t chunk) = 0;
  virtual void chunk_leaving(const LoadedLevel& level, std::uint32_t chunk) = 0;

  /// This is called after all of the level's chunks have left.
  virtual void level_leaving(const LoadedLevel& level) = 0;

  /// These are for the prefabs that load on demand. One that has left can no longer be found, but
  /// its pages are still in memory during the call.
  virtual void prefab_arrived() = 0;
  virtual void prefab_left(const LoadedLevel& level, std::uint32_t unit) = 0;

  /// Sets `is_held` for each prefab that loads on demand and that a spawned object needs. It
  /// returns whether there is any.
  virtual bool hold_prefabs() = 0;

 protected:
  ~LevelFollower() = default;
};

/// Tells the follower, the observer and one call's listener what comes and goes. A listener hears
/// that a chunk is unloading only if some listener has heard that it loaded.
class Announcer {
 public:
  Announcer(const LoadingContext& context, LevelFollower* follower, Observer* observer,
            const Listener& listener, Departures& departures)
      : context_(context),
        follower_(follower),
        observer_(observer),
        listener_(listener),
        departures_(departures) {}

  /// Tells only the follower. Follow it with `level_arrived`.
  void level_arriving(LoadedLevel& level) const;

  /// These methods also announce the level's loaded chunks and resources.
  void level_arrived(LoadedLevel& level) const;
  void level_leaving(LoadedLevel& level) const;

  /// Announces those of a published unit's resources that are new. Call it before `unit_arrived`.
  void resources_arrived(LoadedLevel& level, std::uint32_t unit) const;
  void resource_leaving(LoadedLevel& level, std::uint32_t resource) const;

  void unit_arrived(LoadedLevel& level, std::uint32_t unit) const;
  void unit_leaving(LoadedLevel& level, std::uint32_t unit) const;
  void unit_withdrawn(const LoadedLevel& level, std::uint32_t unit) const;
  void unit_failed(const LoadedLevel& level, std::uint32_t unit, const Status& status) const;

  /// These announce what happened in the calls that had no listener. Departures must come first.
  void catch_up_on_departures() const;
  void catch_up(LoadedLevel& level) const;

 private:
  void resource_arrived(LoadedLevel& level, std::uint32_t resource) const;
  void tell_resource(ChunkEvent::Kind kind, const LoadedLevel& level, std::uint32_t resource) const;
  void tell_loaded(LoadedLevel& level, std::uint32_t chunk) const;

  /// A level other than `level` in which the same resource has arrived, and its index there.
  std::pair<LoadedLevel*, std::uint32_t> other_copy(const LoadedLevel& level,
                                                    std::uint32_t resource) const;

  const LoadingContext& context_;
  LevelFollower* follower_;
  Observer* observer_;
  const Listener& listener_;
  Departures& departures_;
};

}  // namespace worldbake::detail
