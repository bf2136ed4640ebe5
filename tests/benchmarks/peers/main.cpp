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

template <class Body>
auto* add(const char* name, Body body) {
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps what it is given.
  return benchmark::RegisterBenchmark(name, body)->Unit(benchmark::kMillisecond);
}

template <class Loader>
void add_loading(const char* name, Loader& loader) {
  add(name, [&loader](benchmark::State& state) {
    while (state.KeepRunning()) {
      Reading reading = loader.load_all();
      benchmark::DoNotOptimize(reading);
    }
    state.counters["bytes"] = static_cast<double>(loader.stored_bytes());
  });
}

std::vector<Ratio> set_up() {
  static Contest contest;
  if (!contest.ours.load_all().agrees_with(contest.flatbuffers.load_all())) {
    throw std::runtime_error("worldbake and FlatBuffers read different values");
  }
  add_loading("load/worldbake", contest.ours);
  add_loading("load/flatbuffers", contest.flatbuffers);
  add("bake/two_threads", [](benchmark::State& state) {
    while (state.KeepRunning()) {
      std::filesystem::remove_all(contest.world.path() / "baked");
      contest.world.bake({"-j", "2"});
    }
  })->UseRealTime();
  add("parse/yaml_cpp", [](benchmark::State& state) {
    while (state.KeepRunning()) {
      parse_and_discard(contest.yaml);
    }
  })->UseRealTime();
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
       .numerator = "parse/yaml_cpp",
       .denominator = "bake/two_threads",
       .at_least = 1},
  };
}

}  // namespace
}  // namespace worldbake::test

int main(int argc, char** argv) {
  return worldbake::test::run_benchmarks(argc, argv, worldbake::test::set_up);
}
