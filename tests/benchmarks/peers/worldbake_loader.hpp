#pragma once

#include <cstddef>
#include <vector>

#include "tests/benchmarks/support/benchmark_world.hpp"
#include "tests/benchmarks/support/reading.hpp"
#include "worldbake/world.hpp"

namespace worldbake::test {

/// The benchmark world, baked with `--strip-names` and read through the public interface.
class WorldbakeLoader {
 public:
  explicit WorldbakeLoader(const BenchmarkWorld& sources);

  /// Of every file, with the manifest and the level's directory.
  std::size_t stored_bytes() const { return baked_.total_bytes(); }

  /// Loads, reads and unloads each chunk in turn.
  Reading load_all();

 private:
  FilesInMemory baked_;
  std::vector<std::byte> memory_;
  Result<World> world_;
};

}  // namespace worldbake::test
