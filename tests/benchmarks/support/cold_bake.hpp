#pragma once

#include <string>
#include <vector>

#include <benchmark/benchmark.h>

#include "tests/benchmarks/support/benchmark_world.hpp"

namespace worldbake::test {

/// Times the whole program, with no output folder and no cache to start from, and a disk that has
/// nothing else to write. The counter `MiB` is its peak memory.
void time_cold_bakes(benchmark::State& state, const BenchmarkWorld& world,
                     const std::vector<std::string>& options);

}  // namespace worldbake::test
