#pragma once

#include "tests/benchmarks/support/reading.hpp"
#include "tests/benchmarks/support/zstd_frames.hpp"

namespace worldbake::test {

/// The benchmark world as a FlatBuffer for each cell, made by `flatc`. It has shared strings and
/// vtables, and leaves out defaults.
class FlatBuffersLoader {
 public:
  explicit FlatBuffersLoader(const BenchmarkWorld& sources);

  std::size_t stored_bytes() const { return cells_.stored_bytes(); }

  /// Checksums, decompresses, verifies and reads each cell in turn.
  Reading load_all();

 private:
  ZstdFrames cells_;
};

}  // namespace worldbake::test
