#pragma once

#include <cstdint>
#include <span>

#include "runtime-loader/streaming/announcer.hpp"
#include "runtime-loader/streaming/marking.hpp"
#include "runtime-loader/streaming/part_loader.hpp"

namespace worldbake::detail {

/// Keeps a level's streamed units in step with the sources and the tickets. The cost of a call
/// depends on what is near the sources, and not on the size of the level.
///
/// The memory holds only what the baker proved can be needed at once. So chunks that are no longer
/// needed must give their blocks back before new ones take any, and nothing may be loaded ahead of
/// need. A chunk is published only once all that its hard refs lead to is there.
class Streamer {
 public:
  Streamer(LoadingContext& context, DemandRooms& rooms, LoadedLevel& level)
      : level_(level),
        loader_(context, rooms, level),
        is_stale_(level.record().role == LevelRole::ordinary) {}

  [[nodiscard]] bool set_up(Stack& stack);

  PartLoader& loader() { return loader_; }
  const PartLoader& loader() const { return loader_; }

  /// Call this when a source has moved, or a layer has been switched.
  void invalidate() { is_stale_ = true; }
  void retry() { wants_retry_ = true; }

  /// Unloads what is no longer needed, then publishes what is ready.
  void update(std::span<const Source> sources, RequestQueue& queue, const Announcer& announcer);

  /// Starts to load a unit that a ticket asks for, with all that it depends on. If the room for
  /// what loads on demand cannot hold all of that, this changes nothing and returns false.
  bool admit(std::uint32_t unit);

  /// Publishes what is ready, and orders the rest. Follow `admit` with this.
  void review(const Announcer& announcer);

  /// Makes no unit held. Those that stay so are unloaded by the next update.
  void let_go();

  /// Fills the queue, with the highest priority first and otherwise the nearest.
  void request(RequestQueue& queue, bool must_fit);

  /// Whether the streamer has not yet looked at the sources.
  bool is_new() const { return is_stale_ && needed_.items().empty(); }

  bool is_done() const {
    return !is_stale_ && !wants_retry_ && loading_count_ == 0 &&
           loader_.uploads.status.code() != Code::loading;
  }

  std::size_t loading_count() const { return loading_count_; }
  std::size_t failed_count() const { return waiting_.items().size() - loading_count_; }

  /// The status of a chunk that has failed, if any has. A cause is preferred to its consequences.
  Status first_failure() const;

  struct Bytes {
    double done = 0;
    double total = 0;
  };

  /// The bytes of the needed chunks and their resources.
  Bytes bytes() const;

 private:
  void follow(std::span<const Source> sources, const Announcer& announcer);
  void start_marked();
  void publish_ready(const Announcer& announcer);
  void resolve_cycle(std::span<const std::uint32_t> cycle, const Announcer& announcer);
  Code outcome_of_cycle(std::span<const std::uint32_t> cycle) const;
  void order_by_urgency();

  LoadedLevel& level_;
  PartLoader loader_;
  UnitList needed_;
  UnitList marked_;
  /// The units that are needed but not published, because they are loading or have failed.
  UnitList waiting_;
  std::size_t loading_count_ = 0;
  bool is_stale_;
  bool wants_retry_ = false;
  bool is_held_back_ = false;
};

}  // namespace worldbake::detail
