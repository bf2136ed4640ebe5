#pragma once

#include "tests/benchmarks/support/benchmark_world.hpp"

namespace worldbake::test {

/// Runs yaml-cpp's event parser over texts in memory, and does nothing with the events.
void parse_and_discard(const FileContents& files);

}  // namespace worldbake::test
