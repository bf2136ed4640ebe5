#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "baker/bake.hpp"
#include "tests/support/scratch_folder.hpp"

namespace worldbake::test {

/// Sources in `world/`, baked into `baked/` with the cache on.
class Checkout : public ScratchFolder {
 public:
  Checkout();

  /// A world of three YAML files, two chunks and one resource.
  void write_hamlet() const;

  /// Bakes, and expects the messages and the bytes of a bake with no cache. After an error, the
  /// output must be as it was. Warnings about the cache itself are moved to `cache_warnings`.
  baker::BakeResult bake();

  /// As `bake`; gives how many sources were parsed, chunks built and resources cooked.
  std::vector<int> work_of_a_bake();

  std::vector<std::filesystem::path> cache_entries() const;

  baker::SourceOptions source;
  baker::BakeOptions options;
  std::vector<std::string> cache_warnings;
};

}  // namespace worldbake::test
