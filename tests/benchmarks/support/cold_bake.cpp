#include "tests/benchmarks/support/cold_bake.hpp"

#include <fmt/ranges.h>

namespace worldbake::test {

void time_cold_bakes(benchmark::State& state, const BenchmarkWorld& world,
                     const std::vector<std::string>& options) {
  while (state.KeepRunning()) {
    state.PauseTiming();
    world.run({"sh", "-c", "rm -rf baked world/.worldbake && sync"});
    state.ResumeTiming();
    state.counters["MiB"] =
        world.peak_mebibytes(fmt::format("bake world -o baked {}", fmt::join(options, " ")));
  }
}

}  // namespace worldbake::test
