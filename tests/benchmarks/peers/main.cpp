// worldbake beside FlatBuffers and yaml-cpp, on a world of 200,000 objects.
#include <filesystem>
#include <stdexcept>

#include <benchmark/benchmark.h>

#include "tests/benchmarks/peers/bare_yaml_parse.hpp"
#include "tests/benchmarks/peers/flatbuffers_loader.hpp"
#include "tests/benchmarks/peers/worldbake_loader.hpp"
#include "tests/benchmarks/support/ratios.hpp"

namespace worldbake::test {
namespace {

constexpr int cell_count = 100;

struct Contest {
  BenchmarkWorld world{cell_count};
  WorldbakeLoader ours{world};
  FlatBuffersLoader flatbuffers{world};
  FileContents yaml = world.read_folder("world/cells");
};

Contest& contest() {
  static Contest contest;
  return contest;
}

template <class Loader>
void load(benchmark::State& state, Loader Contest::*side) {
  Loader& loader = contest().*side;
  while (state.KeepRunning()) {
    Reading reading = loader.load_all();
    benchmark::DoNotOptimize(reading);
  }
  state.counters["bytes"] = static_cast<double>(loader.stored_bytes());
}

void bake(benchmark::State& state, const char* threads) {
  while (state.KeepRunning()) {
    std::filesystem::remove_all(contest().world.path() / "baked");
    contest().world.bake({"-j", threads});
  }
}

void parse_yaml(benchmark::State& state) {
  while (state.KeepRunning()) {
    parse_and_discard(contest().yaml);
  }
}

BENCHMARK_CAPTURE(load, worldbake, &Contest::ours)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(load, flatbuffers, &Contest::flatbuffers)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(bake, two_threads, "2")->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(parse_yaml)->Unit(benchmark::kMillisecond)->UseRealTime();

std::vector<Ratio> set_up() {
  if (!contest().ours.load_all().agrees_with(contest().flatbuffers.load_all())) {
    throw std::runtime_error("worldbake and FlatBuffers read different values");
  }
  return {
      {.label = "Loading, times as fast as FlatBuffers",
       .numerator = "load/flatbuffers",
       .denominator = "load/worldbake",
       .at_least = 1.5},
      {.label = "Bytes with --strip-names, as a share of FlatBuffers'",
       .numerator = "load/worldbake",
       .denominator = "load/flatbuffers",
       .counter = "bytes",
       .at_most = 0.92},
      {.label = "Cold bake on two threads, times as fast as a bare yaml-cpp parse",
       .numerator = "parse_yaml",
       .denominator = "bake/two_threads",
       .at_least = 1},
  };
}

}  // namespace
}  // namespace worldbake::test

int main(int argc, char** argv) {
  return worldbake::test::run_benchmarks(argc, argv, worldbake::test::set_up);
}
