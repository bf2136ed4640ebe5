#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "runtime-loader/world/level_place.hpp"
#include "worldbake/world.hpp"

namespace worldbake::detail {

/// Reads the manifest's head into the low end of `stack`, and checks it.
Result<Head> read_manifest_head(const BakedFile& file, Stack& stack);

/// All that a World is, at the bottom of its own buffer.
///
///     | this | manifest | sources | decoders | resident | level and pools | free | air lock |
struct WorldState {
  Files& files;
  std::span<std::byte> buffer;
  OpenOptions options;
  Stack stack;
  Head head{};
  Manifest manifest{};
  std::span<Source> sources{};
  RequestQueue queue{};
  std::array<LevelPlace, 3> places{};  ///< The index is a LevelRole.
  Observer* observer = nullptr;
  bool is_stepping = false;
  bool is_closing = false;  ///< A reload is unloading all of the old bake.
  bool wants_retry = false;
  bool has_new_bake = false;
  std::uint64_t refused_bake = 0;  ///< The checksum of a manifest that could not be taken up.
  std::size_t failure_count = 0;   ///< Of levels and chunks, after the last step.

  /// Gives the rest of the runtime, and worldbake's own tools, the state behind a World.
  static WorldState& of(const World& world) { return *world.state_; }

  LevelPlace& place(LevelRole role) { return places[static_cast<std::size_t>(role)]; }

  /// Makes a state with no manifest yet, at the bottom of `buffer`. It returns null if there is no
  /// room.
  static WorldState* create(Files& files, std::span<std::byte> buffer, const OpenOptions& options);

  /// Sets up all that lies below the resident level, after a manifest's head that is on the stack.
  Status set_up(const Head& manifest_head);

  void look_for_new_bake();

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

  /// Puts a level, or no level, in the place for `role`, and waits until that is done.
  Status replace(LevelRole role, const LevelRecord* record, const Listener& listener);

  void retry_if_wanted();

  /// Steps until all that is wanted has loaded or failed, and gives the first failure.
  Status settle(const Listener& listener);

  /// Whether every level and chunk that is wanted has loaded or failed.
  bool is_done() const;

  /// Says that the sources or the layers have changed.
  void invalidate();

  /// Calls `ask(level)` for the ordinary level, the resident level and the air lock, in that order,
  /// and returns the first answer.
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
