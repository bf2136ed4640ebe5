#pragma once

#include <cstdint>

#include "runtime-loader/level/loaded_level.hpp"
#include "worldbake/events.hpp"

namespace worldbake::detail {

/// A part of the runtime that has to hear of every arrival and departure, whichever call causes it.
/// It hears of an arrival before the game's listener does, and of a departure after.
class Observer {
 public:
  /// Before any of its chunks. Layers that are switched here are so from the start.
  virtual void level_arrived(LoadedLevel& level) = 0;
  virtual void chunk_arrived(const LoadedLevel& level, std::uint32_t chunk) = 0;
  virtual void chunk_leaving(const LoadedLevel& level, std::uint32_t chunk) = 0;

  /// After all of its chunks.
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

  /// These include the chunks that are loaded.
  void level_arrived(LoadedLevel& level) const;
  void level_leaving(LoadedLevel& level) const;

  void chunk_arrived(LoadedLevel& level, std::uint32_t chunk) const;
  void chunk_leaving(LoadedLevel& level, std::uint32_t chunk) const;
  void chunk_failed(const LoadedLevel& level, std::uint32_t chunk) const;

  /// Tells of the arrivals that had no listener.
  void catch_up(LoadedLevel& level) const;

 private:
  void tell_loaded(LoadedLevel& level, std::uint32_t chunk) const;

  Observer* observer_;
  const Listener& listener_;
};

}  // namespace worldbake::detail
