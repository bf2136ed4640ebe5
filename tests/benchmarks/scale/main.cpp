// Ten million objects, in 5,000 chunks and in 100,000; and one very large source file.
#include <chrono>
#include <stdexcept>

#include <benchmark/benchmark.h>

#include "tests/benchmarks/support/cold_bake.hpp"
#include "tests/benchmarks/support/ratios.hpp"

namespace worldbake::test {
namespace {

constexpr std::size_t object_count = 10'000'000;

struct Worlds {
  Worlds() {
    one_file.run({"sh", "-c",
                  "cd world/cells && (echo objects: && grep -hv ^objects: *.yaml) >all && "
                  "rm *.yaml && mv all all.yaml"});
  }

  BenchmarkWorld standard{100};
  BenchmarkWorld many_files = standard.repeated(3);
  BenchmarkWorld one_file = standard.repeated(3);
  BenchmarkWorld huge = standard.repeated(50);
};

const Worlds& worlds() {
  static const Worlds worlds;
  return worlds;
}

/// Loads each chunk in turn, and counts what it holds.
void visit_every_chunk(benchmark::State& state, const BenchmarkWorld& sources) {
  FolderFiles files((sources.path() / "baked").string());
  std::vector<std::byte> buffer(*required_bytes(files));
  Result<World> world = World::open(files, buffer);
  require(world.status());
  require(world->load_level("main"));
  const Level level = *world->level("main");
  std::size_t count = 0;
  for (std::size_t index = 0; index < level.chunk_count(); ++index) {
    const Chunk chunk = level.chunk_at(index);
    require(world->hold_chunk(0, chunk.name()));
    require(world->settle());
    for (const Object object : chunk.objects()) {
      count += object.position().x >= 0 ? 1U : 0U;
    }
  }
  if (count != object_count) {
    throw std::runtime_error("the walk did not find every object");
  }
  state.counters["chunks"] = static_cast<double>(level.chunk_count());
  state.counters["buffer_MiB"] = static_cast<double>(buffer.size()) / (1 << 20);
}

template <class Act>
double seconds_for(Act act) {
  const auto start = std::chrono::steady_clock::now();
  act();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void huge(benchmark::State& state, int cell_size) {
  const BenchmarkWorld& world = worlds().huge;
  world.run({"sed", "-i", "s/cell_size: [0-9]*/cell_size: " + std::to_string(cell_size) + '/',
             "world/world.yaml"});
  time_cold_bakes(state, world, {"-j2"});
  state.counters["walk_s"] = seconds_for([&] { visit_every_chunk(state, world); });
  state.counters["dump_s"] =
      seconds_for([&] { state.counters["dump_MiB"] = world.peak_mebibytes("dump baked"); });
}

void bake(benchmark::State& state, BenchmarkWorld Worlds::*world) {
  time_cold_bakes(state, worlds().*world, {"-j1", "--no-cache"});
}

void once(benchmark::internal::Benchmark* each) {
  each->Unit(benchmark::kSecond)->UseRealTime()->Iterations(1)->Repetitions(1);
}

BENCHMARK_CAPTURE(huge, large_cells, 256)->Apply(once);
BENCHMARK_CAPTURE(huge, small_cells, 57)->Apply(once);
BENCHMARK_CAPTURE(bake, many_files, &Worlds::many_files)->Unit(benchmark::kSecond)->UseRealTime();
BENCHMARK_CAPTURE(bake, one_file, &Worlds::one_file)->Unit(benchmark::kSecond)->UseRealTime();

std::vector<Ratio> set_up() {
  worlds();
  const std::string large = "huge/large_cells";
  const std::string small = "huge/small_cells";
  return {
      {"MiB to bake ten million objects", large, "", "MiB", {}, 3072},
      {"MiB to dump them", large, "", "dump_MiB", {}, 150},
      {"Chunks, with small cells", small, "", "chunks", 100'000},
      {"MiB to bake those", small, "", "MiB", {}, 3072},
      {"MiB to dump those", small, "", "dump_MiB", {}, 150},
      {"One file of 100 MB, times as long as 300", "bake/one_file", "bake/many_files", "", {}, 1.2},
  };
}

}  // namespace
}  // namespace worldbake::test

int main(int argc, char** argv) {
  return worldbake::test::run_benchmarks(argc, argv, worldbake::test::set_up);
}
