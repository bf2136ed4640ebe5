#pragma once

#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/test_world.hpp"

namespace worldbake::test {

using Names = std::vector<std::string>;

/// Keeps jobs until the test runs them.
class HeldJobs final : public Jobs {
 public:
  void submit(Job job) override { waiting_.push_back(job); }

  /// False if none is waiting.
  bool run_one();
  void run_all();

 private:
  std::deque<Job> waiting_;
};

/// A baked folder whose reads a test can count, interrupt and spoil.
class WatchedFiles final : public Files {
 public:
  explicit WatchedFiles(Files& files) : files_(files) {}

  Code read(std::string_view name, std::uint64_t offset, std::span<std::byte> target) override;

  /// The file of each read since this was last asked.
  Names take_reads();

  /// Called at the start of each read, as if the disk were slow. It may run the game's frames.
  std::function<void(std::string_view name)> during_read;

 private:
  Files& files_;
  std::mutex mutex_;
  Names reads_;
};

/// A game: a baked world, open in a buffer of exactly the required size, and the events it hears.
class Session {
 public:
  enum class Threads { none, held };

  /// Bakes the sources, and loads `level` unless that is empty. With `held`, jobs wait in `jobs`.
  explicit Session(TestWorld& sources, Threads threads = Threads::none,
                   std::string_view level = "main", unsigned parallel_jobs = 1);
  Session(TestWorld& sources, const OpenOptions& options, std::string_view level = "main");

  /// The same as the first, with an observer that outlives the session.
  Session(TestWorld& sources, Observer& observer, Threads threads = Threads::none,
          std::string_view level = "main", unsigned parallel_jobs = 1);
  ~Session();

  World& world() { return *world_; }
  Level level(std::string_view name = "main") const { return *world_->level(name); }

  /// Each gives its events, as `+chunk`, `-chunk` and `!chunk:code`.
  Names update();
  Names settle();

  /// Puts source 0 on the ground, and updates.
  Names move_to(double x, double z = 0);

  /// The loaded chunks of a level, sorted.
  Names loaded(std::string_view level_name = "main") const;

  /// The name of a chunk's file.
  std::string file_of(std::string_view chunk, std::string_view level_name = "main") const;

  /// The decoded size of a chunk of the level `main`, by its index.
  std::size_t size_of(std::size_t chunk) const;

  /// Notes an event for the call in progress, and passes it to `on_event`.
  void operator()(const ChunkEvent& event);
  Names take_events() { return std::exchange(events_, {}); }

  HeldJobs jobs;
  WatchedFiles files;
  std::function<void(const ChunkEvent&)> on_event;

 private:
  void open(TestWorld& sources, const OpenOptions& options, std::string_view level);

  std::vector<std::byte> buffer_;
  std::optional<World> world_;
  Names events_;
};

/// `objects:` with one object of the type `T` at the middle of each of a row of cells of size 10.
/// Their ids are `t0`, `t1` and so on. `extra(index)` gives more keys for each.
std::string row_of_objects(int count, const std::function<std::string(int)>& extra = {});

}  // namespace worldbake::test
