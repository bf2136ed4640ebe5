// What a scene adds to the cost of a cell's arrival, and to the memory of each object.
#include <algorithm>
#include <chrono>
#include <deque>
#include <random>

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "tests/benchmarks/support/ratios.hpp"
#include "tests/support/test_scene.hpp"

namespace worldbake::test {
namespace {

constexpr int objects_in_cell = 20'000;
constexpr Position stops[] = {{500, 0, 500}, {3500, 0, 500}};

/// A world with a cell of rocks around each of the first `cells` stops.
std::string make_source(int cells, int count, int named_percent) {
  std::minstd_rand random(1);
  std::string text = R"(world: w
types: {Rock: {fields: {weight: {type: i32, default: 1}}}}
layers: {main: {cell_size: 1000, load_distance: 10}}
objects:
)";
  for (int number = 0; number < cells * count; ++number) {
    const std::string id = number % 100 < named_percent ? fmt::format("id: r{}, ", number) : "";
    const auto x = static_cast<double>(random() % 1000) + stops[number / count].x - 500;
    text += fmt::format("- {{{}type: Rock, position: [{}, 0, {}]}}\n", id, x, random() % 1000);
  }
  return text;
}

/// Runs jobs between frames, when they are not timed.
class KeptJobs final : public Jobs {
 public:
  void submit(Job job) override { jobs_.push_back(job); }

  void run_all() {
    for (; !jobs_.empty(); jobs_.pop_front()) {
      jobs_.front().run();
    }
  }

 private:
  std::deque<Job> jobs_;
};

/// A player who goes back and forth between two cells.
class Commuter {
 public:
  Commuter(int named_percent, bool has_scene)
      : sources_(make_source(2, objects_in_cell, named_percent)),
        world_(sources_.load("main", {.jobs = &jobs_})) {
    if (has_scene) {
      memory_.resize(Scene::required_bytes(world_)->objects);
      scene_ = std::move(*Scene::open(world_, memory_));
    }
    jobs_.run_all();
  }

  /// Gives the longest frame, in seconds, until one cell has gone and the other has come.
  double change_cell(bool searches) {
    using Clock = std::chrono::steady_clock;
    const Position& stop = stops[++turn_ % 2];
    Clock::duration worst{};
    do {
      const Clock::time_point start = Clock::now();
      world_.set_source(0, stop);
      world_.update();
      if (scene_) {
        require(scene_->update(0.016));
        benchmark::DoNotOptimize(searches ? scene_->all().within(Sphere{stop, 10}).count() : 0);
      }
      worst = std::max(worst, Clock::now() - start);
      jobs_.run_all();
    } while (!world_.progress().is_done);
    return std::chrono::duration<double>(worst).count();
  }

 private:
  KeptJobs jobs_;
  TestWorld sources_;
  World& world_;
  std::vector<std::byte> memory_;
  std::optional<Scene> scene_;
  std::size_t turn_ = 0;
};

template <int NamedPercent, bool HasScene, bool Searches = false>
void arrive(benchmark::State& state) {
  static Commuter commuter(NamedPercent, HasScene);
  while (state.KeepRunning()) {
    state.SetIterationTime(commuter.change_cell(Searches));
  }
}

/// What one more loaded object adds to the scene's buffer.
double bytes_for_each(int named_percent) {
  const auto bytes_for = [&](int count) {
    TestWorld sources(make_source(1, count, named_percent));
    return static_cast<double>(Scene::required_bytes(sources.load())->objects);
  };
  return (bytes_for(5 * objects_in_cell) - bytes_for(objects_in_cell)) / (4 * objects_in_cell);
}

void weigh(benchmark::State& state) {
  static const double scenery = bytes_for_each(0);
  static const double named = bytes_for_each(100);
  while (state.KeepRunning()) {
    state.counters["scenery"] = scenery;
    state.counters["named"] = named;
  }
}

void as_frames(benchmark::internal::Benchmark* each) {
  each->Iterations(200)->UseManualTime()->Unit(benchmark::kMicrosecond);
}

BENCHMARK(arrive<50, false>)->Name("mixed/loader")->Apply(as_frames);
BENCHMARK(arrive<50, true>)->Name("mixed/scene")->Apply(as_frames);
BENCHMARK(arrive<50, true, true>)->Name("mixed/searched")->Apply(as_frames);
BENCHMARK(arrive<0, false>)->Name("scenery/loader")->Apply(as_frames);
BENCHMARK(arrive<0, true>)->Name("scenery/scene")->Apply(as_frames);
BENCHMARK(weigh)->Iterations(1);

std::vector<Ratio> set_up() {
  return {
      {"The worst frame, times that with no scene", "mixed/scene", "mixed/loader", "", {}, 3},
      {"The same with a radius query in each frame", "mixed/searched", "mixed/loader", "", {}, 3},
      {"The same with no query, and only scenery", "scenery/scene", "scenery/loader"},
      {"Bytes in the scene for each object of scenery", "weigh", "", "scenery", {}, 24},
      {"Bytes for each named object", "weigh", "", "named", {}, 100},
  };
}

}  // namespace
}  // namespace worldbake::test

int main(int argc, char** argv) {
  return worldbake::test::run_benchmarks(argc, argv, worldbake::test::set_up);
}
