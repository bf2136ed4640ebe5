#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <zstd.h>

#include "tests/benchmarks/peers/reading.hpp"
#include "tests/benchmarks/support/benchmark_world.hpp"

namespace worldbake::test {

/// The benchmark world as a FlatBuffer for each cell, made by `flatc` and compressed whole.
///
/// It has shared strings and vtables, and leaves out defaults. Its checksum is the same XXH3 of the
/// stored bytes as ours. It decompresses from where the bytes lie, and reuses all its memory.
class FlatBuffersLoader {
 public:
  explicit FlatBuffersLoader(const BenchmarkWorld& sources);

  /// Of the zstd frames alone.
  std::size_t stored_bytes() const;

  /// Checksums, decompresses, verifies and reads each cell in turn.
  Reading load_all();

 private:
  struct Cell {
    std::string stored;
    std::uint64_t checksum;
  };

  void add_cell(const std::string& buffer);

  std::vector<Cell> cells_;
  std::vector<std::uint8_t> memory_;
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

}  // namespace worldbake::test
