#pragma once

#include <atomic>
#include <cstddef>
#include <vector>

#include "tests/benchmarks/support/benchmark_world.hpp"
#include "worldbake/worker_thread.hpp"

namespace worldbake::test {

/// What one walk cost the game's thread, and how much of the buffer it used.
struct WalkFigures {
  double median_seconds = 0;
  double slow_seconds = 0;  ///< The 99.9th percentile.
  double loads = 0;
  double bound_bytes = 0;
  double peak_bytes = 0;  ///< Counting only the most pool blocks in use at once.
  double pool_bytes = 0;
  double peak_pool_bytes = 0;
};

/// A baked benchmark world, and a player who wanders through it.
class Walker {
 public:
  explicit Walker(int cells);

  /// Streams from disk on a worker thread, in a buffer of just the required size. Between frames it
  /// waits for the worker, which in a game would have had the rest of the frame.
  WalkFigures walk(int frames);

 private:
  BenchmarkWorld sources_;
  int cells_;
};

}  // namespace worldbake::test
