// What `update` costs the game's thread in a large world and a small one, and how tight the baker's
// bound on memory is.
#include <benchmark/benchmark.h>

#include "tests/benchmarks/streaming/walker.hpp"
#include "tests/benchmarks/support/ratios.hpp"

namespace worldbake::test {
namespace {

constexpr int frames = 100'000;

template <int Cells>
void walk(benchmark::State& state) {
  static Walker walker(Cells);
  WalkFigures figures;
  while (state.KeepRunning()) {
    figures = walker.walk(frames);
  }
  state.counters["median_us"] = figures.median_seconds * 1e6;
  state.counters["p99.9_us"] = figures.slow_seconds * 1e6;
  state.counters["frame_percent"] = figures.slow_seconds * 60 * 100;
  state.counters["loads"] = figures.loads;
  state.counters["bound"] = figures.bound_bytes / figures.peak_bytes;
  state.counters["pools"] = figures.pool_bytes / figures.peak_pool_bytes;
}

constexpr const char* million = "walk/1000000_objects";
constexpr const char* tenth = "walk/100000_objects";
constexpr const char* standard = "walk/200000_objects";

BENCHMARK(walk<500>)->Name(million)->Iterations(1)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(walk<50>)->Name(tenth)->Iterations(1)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(walk<100>)->Name(standard)->Iterations(1)->Unit(benchmark::kMillisecond)->UseRealTime();

std::vector<Ratio> set_up() {
  return {
      {"Median update among a million objects, in microseconds", million, "", "median_us"},
      {"99.9th percentile, in microseconds", million, "", "p99.9_us"},
      {"99.9th percentile, in percent of a 60 Hz frame", million, "", "frame_percent", {}, 1},
      {"Median, times that in a world a tenth the size", million, tenth, "median_us", {}, 1.5},
      {"99.9th percentile, times that in a world a tenth the size",
       million,
       tenth,
       "p99.9_us",
       {},
       1.5},
      {"The bound on memory, times the peak walked", standard, "", "bound", {}, 1.5},
      {"The same, for the pools alone", standard, "", "pools", {}, 1.5},
  };
}

}  // namespace
}  // namespace worldbake::test

int main(int argc, char** argv) {
  return worldbake::test::run_benchmarks(argc, argv, worldbake::test::set_up);
}
