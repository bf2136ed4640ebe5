#include "tests/benchmarks/support/benchmark_world.hpp"

#include <span>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "tests/support/program.hpp"

namespace worldbake::test {
namespace {

std::vector<MemoryFile> list_of(const FileContents& contents) {
  std::vector<MemoryFile> list;
  for (const auto& [name, bytes] : contents) {
    list.push_back({name, std::as_bytes(std::span(bytes))});
  }
  return list;
}

}  // namespace

BenchmarkWorld::BenchmarkWorld(int cells) {
  run({"python3", WORLDBAKE_MAKE_WORLD, ".", "--cells", std::to_string(cells)});
}

void BenchmarkWorld::run(const std::vector<std::string>& command) const {
  const Outcome outcome = run_program(path(), command);
  if (outcome.exit_code != 0) {
    throw std::runtime_error(
        fmt::format("{} failed:\n{}{}", command.front(), outcome.output, outcome.errors));
  }
}

void BenchmarkWorld::bake(const std::vector<std::string>& options) const {
  std::vector<std::string> command{worldbake_program(), "bake", "world", "-o", "baked",
                                   "--no-cache"};
  command.insert(command.end(), options.begin(), options.end());
  run(command);
}

FileContents BenchmarkWorld::read_folder(std::string_view relative) const {
  FileContents contents;
  for (const auto& entry : std::filesystem::directory_iterator(path() / relative)) {
    if (entry.is_regular_file()) {
      contents[entry.path().filename()] = folder_.read(entry.path().string());
    }
  }
  return contents;
}

FilesInMemory::FilesInMemory(FileContents contents)
    : contents_(std::move(contents)), list_(list_of(contents_)), files_(list_) {}

std::size_t FilesInMemory::total_bytes() const {
  std::size_t total = 0;
  for (const MemoryFile& file : list_) {
    total += file.bytes.size();
  }
  return total;
}

}  // namespace worldbake::test
