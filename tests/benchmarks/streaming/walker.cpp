#include "tests/benchmarks/streaming/walker.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <random>

namespace worldbake::test {
namespace {

constexpr double cell_size = 256;
constexpr double units_per_frame = 2;

/// A worker thread that can be waited for.
class PatientJobs final : public Jobs {
 public:
  void submit(Job job) override {
    job_ = job;
    ++unfinished_;
    worker_.submit({[](void* self) { static_cast<PatientJobs*>(self)->run(); }, this});
  }

  void wait() const {
    while (unfinished_ != 0) {
      std::this_thread::yield();
    }
  }

 private:
  void run() {
    Job(job_).run();
    --unfinished_;
  }

  Job job_;  ///< A World with one decoder has one job at a time.
  std::atomic<int> unfinished_ = 0;
  WorkerThread worker_;
};

/// Goes straight to one random place after another, keeping a cell away from the world's edge so
/// that a small world is as busy as a large one.
class Wanderer {
 public:
  explicit Wanderer(int cells)
      : columns_(std::floor(std::sqrt(cells))), rows_(std::floor(cells / columns_)) {}

  const Position& next() {
    const double left = std::hypot(goal_.x - place_.x, goal_.z - place_.z);
    if (left <= units_per_frame) {
      goal_ = anywhere();
      return next();
    }
    place_.x += (goal_.x - place_.x) * units_per_frame / left;
    place_.z += (goal_.z - place_.z) * units_per_frame / left;
    return place_;
  }

 private:
  Position anywhere() {
    const auto within = [&](double cells) {
      return cell_size * std::uniform_real_distribution(1.0, cells - 1)(random_);
    };
    return {within(columns_), 0, within(rows_)};
  }

  double columns_;
  double rows_;
  std::mt19937 random_{1};
  Position place_ = anywhere();
  Position goal_ = place_;
};

}  // namespace

Walker::Walker(int cells) : sources_(cells), cells_(cells) {
  sources_.bake({"--strip-names"});
  sources_.run({"sync"});  // Or writing the sources out would take a core during the walk.
}

WalkFigures Walker::walk(int frames) {
  using Clock = std::chrono::steady_clock;
  FolderFiles files((sources_.path() / "baked").string());
  std::vector<std::byte> buffer(*required_bytes(files));
  PatientJobs jobs;
  Result<World> world = World::open(files, buffer, {.jobs = &jobs});
  require(world.status());
  Wanderer player(cells_);
  world->set_source(0, player.next());
  require(world->load_level("main"));
  require(world->settle());

  WalkFigures figures;
  const auto count_loads = [&](const ChunkEvent& event) {
    require(event.status);
    figures.loads += event.kind == ChunkEvent::Kind::loaded ? 1 : 0;
  };
  std::vector<double> seconds(static_cast<std::size_t>(frames));
  for (double& cost : seconds) {
    jobs.wait();
    const Position& place = player.next();
    const Clock::time_point start = Clock::now();
    world->set_source(0, place);
    world->update(count_loads);
    cost = std::chrono::duration<double>(Clock::now() - start).count();
  }

  std::ranges::sort(seconds);
  const Usage pools = world->level("main")->pool_memory();
  figures.median_seconds = seconds[seconds.size() / 2];
  figures.slow_seconds = seconds[seconds.size() * 999 / 1000];
  figures.bound_bytes = static_cast<double>(buffer.size());
  figures.peak_bytes = static_cast<double>(world->memory().peak - pools.capacity + pools.peak);
  figures.pool_bytes = static_cast<double>(pools.capacity);
  figures.peak_pool_bytes = static_cast<double>(pools.peak);
  return figures;
}

}  // namespace worldbake::test
