#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/test_world.hpp"

// Everything here throws if it fails.
namespace worldbake::test {

/// Runs a program in a folder.
void run_in(const ScratchFolder& folder, const std::vector<std::string>& command);

/// Copies what is in `source` to `name` in the folder, where it may be edited.
void copy_into(const ScratchFolder& folder, const std::filesystem::path& source,
               const std::string& name);

/// The paths, from `folder`, of the files in or under it that have one of these extensions. Sorted.
std::vector<std::string> files_under(const std::filesystem::path& folder,
                                     const std::vector<std::string_view>& extensions);

/// The world of make_world.py, in a scratch folder: `world/` for worldbake, `peer/` for its
/// peers. A cell is 256 units square and has 2,000 objects.
class BenchmarkWorld {
 public:
  explicit BenchmarkWorld(int cells);

  /// Copies of this world, side by side along x, with ids of their own. It has no `peer/`.
  BenchmarkWorld repeated(int copies) const { return {*this, copies}; }

  const std::filesystem::path& path() const { return folder_.path(); }

  /// Runs a program in the scratch folder.
  void run(const std::vector<std::string>& command) const { run_in(folder_, command); }

  /// Bakes `world/` into `baked/` with the real program, with no cache and these options.
  void bake(const std::vector<std::string>& options) const;

  /// Runs `flatc --binary` and then `zstd -3` over all the cells.
  void bake_with_flatc() const;

  /// Runs worldbake with these words, discards what it prints, and gives its peak memory.
  double peak_mebibytes(const std::string& arguments) const;

  FileContents read_folder(std::string_view name) const { return contents_of(path() / name); }

 private:
  BenchmarkWorld(const BenchmarkWorld& original, int copies);

  ScratchFolder folder_;
};

/// Baked files held in memory, so that no disk is timed.
class FilesInMemory {
 public:
  explicit FilesInMemory(FileContents contents);
  FilesInMemory(const FilesInMemory&) = delete;
  FilesInMemory& operator=(const FilesInMemory&) = delete;

  Files& files() { return files_; }
  std::size_t total_bytes() const;

 private:
  FileContents contents_;
  std::vector<MemoryFile> list_;
  MemoryFiles files_;
};

}  // namespace worldbake::test
