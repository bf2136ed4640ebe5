#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "runtime-loader/level/mismatch.hpp"
#include "runtime-loader/world/level_place.hpp"
#include "worldbake/ticket.hpp"
#include "worldbake/world.hpp"

namespace worldbake::detail {

struct WorldState;

/// The tickets of a world. The code that serves them is reached through the two functions, so a
/// game that never asks for a ticket links none of it.
struct Tickets {
  Wish* first = nullptr;
  Wish* last = nullptr;
  bool has_changed = false;    ///< A ticket or a level has come or gone since the last update.
  bool holds_prefabs = false;  ///< Spawned objects hold prefabs, and may go at any time.
  bool is_waiting = false;     ///< A wish waits for blocks that a cancelled job still has.
  Status refusal{};            ///< The first wish for which there is no room.

  /// An update calls these before and after its streamers unload what is no longer needed.
  void (*hold)(WorldState& world) = nullptr;
  void (*admit)(WorldState& world, const Announcer& announcer) = nullptr;
};

/// Makes the next update look at a world's tickets, and at the prefabs that its follower holds.
void serve_tickets(WorldState& world);

/// All that a World is, at the bottom of its own buffer.
///
///     | this | manifest | decoders | rooms | resident | level | free | air lock | departures |
struct WorldState {
  Files& files;
  std::span<std::byte> buffer;
  OpenOptions options;
  Stack stack;
  LoadingContext context;
  Head head{};
  Manifest manifest{};
  std::span<Source> sources{};
  RequestQueue queue{};
  std::array<LevelPlace, 3> places{};  ///< The index is a LevelRole.
  Departures departures{};
  Tickets tickets{};
  LevelFollower* follower = nullptr;
  Mismatch mismatch{};
  /// This counts the changes to the sources, layers and wanted levels, for the follower to notice.
  std::uint64_t wish_count = 0;
  /// An air lock was wanted while a requested level was on its way, and has not been unloaded yet.
  bool is_in_airlock = false;
  bool is_stepping = false;
  bool is_closing = false;  ///< A reload is unloading all of the old bake.
  bool wants_retry = false;
  bool wants_uploads_again = false;
  bool has_new_bake = false;
  std::uint64_t refused_bake = 0;  ///< The checksum of a manifest that could not be taken up.
  std::size_t failure_count = 0;   ///< Of levels and chunks, after the last step.

  /// Gives the rest of the runtime, and worldbake's own tools, the state behind a World.
  static WorldState& of(const World& world) { return *world.state_; }

  LevelPlace& place(LevelRole role) { return places[static_cast<std::size_t>(role)]; }

  /// Whether a listener, a class or a query is running, from which nothing may load or unload.
  bool is_busy() const { return is_stepping || (follower != nullptr && follower->is_busy()); }

  /// Makes a state with no manifest yet, at the bottom of `buffer`. It returns null if there is no
  /// room.
  static WorldState* create(Files& files, std::span<std::byte> buffer, const OpenOptions& options);

  /// Reads the manifest's head into the low end of `memory`, and checks it. That is either the
  /// world's own stack, before it is set up, or other memory, after.
  Result<Head> read_manifest_head(Stack& memory);

  /// Reads a whole head on this thread. One that is cut waits for a decoder.
  Result<Head> read_head(const BakedFile& file, std::span<std::byte> target,
                         std::uint64_t checksum);

  /// Sets up all that belongs to no level, after a manifest's head that is on the stack. A reload
  /// says how many bytes of departures it has left at the top of the buffer.
  Status set_up(const Head& manifest_head, std::size_t kept_departures = 0);

  /// Unloads every level, and waits until no job is left.
  void unload_all(const Listener& listener);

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

  /// Call this when the level that is wanted in some place has changed.
  void note_wanted_levels(bool may_enter_airlock);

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

 private:
  bool set_up_rooms(std::size_t kept_departures);
  void advance_levels(Site& site, const Announcer& announcer);
  void stream(const Announcer& announcer);
  void fill_queue(const Site& site, bool streams);
  void watch_for_failures();
};

}  // namespace worldbake::detail
