#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "runtime-loader/world/level_place.hpp"
#include "worldbake/world.hpp"

namespace worldbake::detail {

/// All that a World is, at the bottom of its own buffer.
///
///     | this | manifest | sources | decoders | resident | level, with its pools | free | air lock
///     |
struct WorldState {
  Files& files;
  Stack stack;
  Head head{};
  Manifest manifest{};
  std::span<Source> sources{};
  RequestQueue queue{};
  std::array<LevelPlace, 3> places{};  ///< By LevelRole.
  Observer* observer = nullptr;
  bool is_stepping = false;

  /// For the rest of the runtime, and for worldbake's own tools.
  static WorldState& of(const World& world) { return *world.state_; }

  LevelPlace& place(LevelRole role) { return places[static_cast<std::size_t>(role)]; }

  /// Reads the manifest, and sets up all that lies below the resident level.
  Status set_up(const OpenOptions& options);

  /// Takes in what jobs have done, publishes and frees, and queues what is to come. Streaming is
  /// left as it is unless `streams`.
  void step(const Listener& listener, bool streams);

  /// Steps, and does queued work on this thread or waits for it, until `is_done()`.
  template <class IsDone>
  void step_until(const Listener& listener, bool streams, IsDone is_done) {
    for (step(listener, streams); !is_done(); step(listener, streams)) {
      queue.dispatch();
      if (!queue.help() && !queue.is_empty()) {
        RequestQueue::pause();
      }
    }
    queue.dispatch();
  }

  /// Puts that level, or none, in its place and waits for it.
  Status replace(LevelRole role, const LevelRecord* record, const Listener& listener);

  /// Whether every level and chunk that is wanted has loaded or failed.
  bool is_done() const;

  /// Says that the sources or the layers have changed.
  void invalidate();

  /// The first answer that `ask(level)` gives, of the ordinary level, the resident one and the air
  /// lock in that order.
  template <class Ask>
  auto ask_levels(Ask ask) const {
    decltype(ask(*places[0].level())) answer{};
    for (const LevelPlace& each : places) {
      if (!answer && each.level() != nullptr) {
        answer = ask(*each.level());
      }
    }
    return answer;
  }
};

}  // namespace worldbake::detail
