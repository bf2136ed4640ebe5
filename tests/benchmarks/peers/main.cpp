// worldbake beside FlatBuffers and Cap'n Proto, on a world of 200,000 objects.
#include <stdexcept>

#include <benchmark/benchmark.h>

#include "tests/benchmarks/peers/capnp_loader.hpp"
#include "tests/benchmarks/peers/flatbuffers_loader.hpp"
#include "tests/benchmarks/peers/worldbake_loader.hpp"
#include "tests/benchmarks/support/cold_bake.hpp"
#include "tests/benchmarks/support/ratios.hpp"

namespace worldbake::test {
namespace {

struct Contest {
  BenchmarkWorld world{100};
  WorldbakeLoader ours{world};
  ZstdFrames our_pages = ZstdFrames::of_pages(world.read_folder("baked"));
  FlatBuffersLoader flatbuffers{world};
  CapnpLoader capnp{world};
  BenchmarkWorld twice = world.repeated(2);
  BenchmarkWorld tenfold = world.repeated(10);
  BenchmarkWorld one_chunk = world.repeated(5);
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

void zstd_alone(benchmark::State& state) {
  ZstdFrames& pages = contest().our_pages;
  while (state.KeepRunning()) {
    for (std::size_t index = 0; index < pages.size(); ++index) {
      benchmark::DoNotOptimize(pages.decompress(index));
    }
  }
}

void bake(benchmark::State& state, BenchmarkWorld Contest::*world,
          const std::vector<std::string>& options) {
  time_cold_bakes(state, contest().*world, options);
}

/// A million objects in a layer that has no cells.
void huge_chunk(benchmark::State& state) {
  const BenchmarkWorld& world = contest().one_chunk;
  world.run({"sed", "-i", "s/{cell_size: 256}/{}/", "world/world.yaml"});
  time_cold_bakes(state, world, {"-j2"});
  state.counters["bytes"] = state.counters["MiB"] * 1024 * 1024 / 1e6;
}

void flatc(benchmark::State& state) {
  while (state.KeepRunning()) {
    contest().world.bake_with_flatc();
  }
}

void by_the_clock(benchmark::internal::Benchmark* each) {
  each->Unit(benchmark::kMillisecond)->UseRealTime();
}

BENCHMARK_CAPTURE(load, worldbake, &Contest::ours)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(load, flatbuffers, &Contest::flatbuffers)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(load, capnp, &Contest::capnp)->Unit(benchmark::kMillisecond);
BENCHMARK(zstd_alone)->Unit(benchmark::kMillisecond);
BENCHMARK(flatc)->Apply(by_the_clock);
BENCHMARK_CAPTURE(bake, one_thread, &Contest::world, {"-j1", "--no-cache"})->Apply(by_the_clock);
BENCHMARK_CAPTURE(bake, two_threads, &Contest::world, {"-j2", "--no-cache"})->Apply(by_the_clock);
BENCHMARK_CAPTURE(bake, filling_the_cache, &Contest::world, {"-j1"})->Apply(by_the_clock);
BENCHMARK_CAPTURE(bake, tenfold, &Contest::tenfold, {"-j1", "--no-cache"})->Apply(by_the_clock);
BENCHMARK_CAPTURE(bake, twice, &Contest::twice, {"-j2"})->Apply(by_the_clock);
BENCHMARK(huge_chunk)->Apply(by_the_clock)->Iterations(1)->Repetitions(1);

std::vector<Ratio> set_up() {
  const Reading ours = contest().ours.load_all();
  if (!ours.agrees_with(contest().flatbuffers.load_all()) ||
      !ours.agrees_with(contest().capnp.load_all())) {
    throw std::runtime_error("worldbake and a peer read different values");
  }
  return {
      {"Loading, times as fast as FlatBuffers", "load/flatbuffers", "load/worldbake", "", 2.6},
      {"Loading, times as fast as Cap'n Proto", "load/capnp", "load/worldbake", "", 1.3},
      {"Loading, times as long as zstd alone", "load/worldbake", "zstd_alone", "", {}, 1.6},
      {"Bytes, as a share of FlatBuffers'",
       "load/worldbake",
       "load/flatbuffers",
       "bytes",
       {},
       0.85},
      {"Bytes, as a share of Cap'n Proto's", "load/worldbake", "load/capnp", "bytes"},
      {"Cold bake, times as fast as flatc and zstd", "flatc", "bake/one_thread", "", 2},
      {"The same while it fills the cache", "flatc", "bake/filling_the_cache", "", 1.25},
      {"Two threads, times as fast as one", "bake/one_thread", "bake/two_threads", "", 1.7},
      {"Ten times the world, times as long", "bake/tenfold", "bake/one_thread", "", {}, 12},
      {"MiB at the peak of a cold bake of 400,000 objects", "bake/twice", "", "MiB", {}, 150},
      {"Bytes at the peak, for each object of one huge chunk", "huge_chunk", "", "bytes", {}, 400},
  };
}

}  // namespace
}  // namespace worldbake::test

int main(int argc, char** argv) {
  return worldbake::test::run_benchmarks(argc, argv, worldbake::test::set_up);
}
