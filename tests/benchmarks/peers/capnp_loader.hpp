#pragma once

#include "tests/benchmarks/support/reading.hpp"
#include "tests/benchmarks/support/zstd_frames.hpp"

namespace worldbake::test {

/// The benchmark world as a Cap'n Proto message for each cell: one segment, not packed, with the
/// transforms inside the objects' structs. It checks only the pointers that it follows.
class CapnpLoader {
 public:
  explicit CapnpLoader(const BenchmarkWorld& sources);

  std::size_t stored_bytes() const { return cells_.stored_bytes(); }

  /// Checksums, decompresses and reads each cell in turn.
  Reading load_all();

 private:
  ZstdFrames cells_;
};

}  // namespace worldbake::test
