// Compares the fast scanner with yaml-cpp on your own files, and exits 1 if they ever differ.
//
//   compare_parsers [--all-plain] FILE...
//
// With `--all-plain`, a file that the scanner leaves to yaml-cpp is a failure too.
#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <exception>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "tests/support/parser_comparison.hpp"
#include "tests/support/scratch_folder.hpp"

int main(int argc, char** argv) try {
  std::vector<std::string> paths(argv + 1, argv + argc);
  const bool wants_all_plain = std::erase(paths, "--all-plain") != 0;
  std::size_t scanned = 0;
  std::size_t failed = 0;
  for (const std::string& path : paths) {
    const auto parses = worldbake::test::parse_both_ways(worldbake::test::read_file(path));
    scanned += parses.is_scanned ? 1 : 0;
    if (!parses.agree() || (wants_all_plain && !parses.is_scanned)) {
      fmt::print("{}: {}\n", path, parses.agree() ? "left to yaml-cpp" : "the parsers differ");
      ++failed;
    }
  }
  fmt::print("{} files, {} scanned, {} failed\n", paths.size(), scanned, failed);
  return failed == 0 && scanned != 0 ? 0 : 1;
} catch (const std::exception& failure) {
  std::puts(failure.what());
  return 1;
}
