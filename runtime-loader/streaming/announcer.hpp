#pragma once

#include <cstdint>

#include "runtime-loader/level/loaded_level.hpp"
#include "worldbake/events.hpp"

namespace worldbake::detail {

/// A part of the runtime that has to hear of every arrival and departure, whichever call causes it.
/// It hears of an arrival before the game's listener does, and of a departure after.
class Observer {
 public:
  /// This is called before any of the level's chunks arrive. A layer that is switched here is in
  /// that state from the start.
  virtual void level_arrived(LoadedLevel& level) = 0;
  virtual void chunk_arrived(const LoadedLevel& level, std::uint32_t chunk) = 0;
  virtual void chunk_leaving(const LoadedLevel& level, std::uint32_t chunk) = 0;

  /// This is called after all of the level's chunks have left.
  virtual void level_leaving(const LoadedLevel& level) = 0;

 protected:
  ~Observer() = default;
};

/// Tells the observer and one call's listener what happens to chunks. A listener hears that a chunk
/// is unloading only if some listener has heard that it loaded.
class Announcer {
 public:
  Announcer(Observer* observer, const Listener& listener)
      : observer_(observer), listener_(listener) {}

  /// These methods also announce the level's loaded chunks.
  void level_arrived(LoadedLevel& level) const;
  void level_leaving(LoadedLevel& level) const;

  void chunk_arrived(LoadedLevel& level, std::uint32_t chunk) const;
  void chunk_leaving(LoadedLevel& level, std::uint32_t chunk) const;
  void chunk_failed(const LoadedLevel& level, std::uint32_t chunk) const;

  /// Announces the arrivals that happened with no listener.
  void catch_up(LoadedLevel& level) const;

 private:
  void tell_loaded(LoadedLevel& level, std::uint32_t chunk) const;

  Observer* observer_;
  const Listener& listener_;
};

}  // namespace worldbake::detail
