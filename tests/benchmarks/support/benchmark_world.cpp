#include "tests/benchmarks/support/benchmark_world.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <span>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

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

/// The text of a cell, moved along x, with a suffix for every id and ref.
std::string moved(std::string_view cell, double distance, std::string_view suffix) {
  std::string text;
  while (!cell.empty()) {
    const std::string_view line = cell.substr(0, cell.find('\n'));
    cell.remove_prefix(line.size() + 1);
    if (const std::size_t bracket = line.find('['); bracket != std::string_view::npos) {
      text += fmt::format("{}[{:.2f}{}", line.substr(0, bracket),
                          std::strtod(&line[bracket + 1], nullptr) + distance,
                          line.substr(line.find(',')));
    } else {
      text.append(line).append(std::ranges::count(line, '_') == 2 ? suffix : "");
    }
    text += '\n';
  }
  return text;
}

}  // namespace

void run_in(const ScratchFolder& folder, const std::vector<std::string>& command) {
  const Outcome outcome = run_program(folder.path(), command);
  if (outcome.exit_code != 0) {
    throw std::runtime_error(
        fmt::format("{} failed:\n{}{}", command.front(), outcome.output, outcome.errors));
  }
}

void copy_into(const ScratchFolder& folder, const std::filesystem::path& source,
               const std::string& name) {
  run_in(folder, {"cp", "--recursive", "--dereference", "--no-preserve=mode", source / ".", name});
}

std::vector<std::string> files_under(const std::filesystem::path& folder,
                                     const std::vector<std::string_view>& extensions) {
  std::vector<std::string> paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (std::ranges::count(extensions, entry.path().extension().native()) != 0) {
      paths.push_back(entry.path().lexically_relative(folder));
    }
  }
  std::ranges::sort(paths);
  return paths;
}

BenchmarkWorld::BenchmarkWorld(const BenchmarkWorld& original, int copies) {
  const FileContents cells = original.read_folder("world/cells");
  const double width = 256 * std::floor(std::sqrt(static_cast<double>(cells.size())));
  folder_.write("world/world.yaml", original.folder_.read("world/world.yaml"));
  for (int copy = 0; copy < copies; ++copy) {
    const std::string suffix = copy != 0 ? fmt::format("_{}", copy) : "";
    for (const auto& [name, text] : cells) {
      folder_.write(fmt::format("world/cells/{}_{}", copy, name),
                    moved(text, copy * width, suffix));
    }
  }
}

BenchmarkWorld::BenchmarkWorld(int cells) {
  run({"python3", WORLDBAKE_MAKE_WORLD, ".", "--cells", std::to_string(cells)});
}

void BenchmarkWorld::bake(const std::vector<std::string>& options) const {
  std::vector<std::string> command{worldbake_program(), "bake", "world", "-o", "baked",
                                   "--no-cache"};
  command.insert(command.end(), options.begin(), options.end());
  run(command);
}

void BenchmarkWorld::bake_with_flatc() const {
  run({"sh", "-c",
       "flatc --binary -o buffers peer/chunk.fbs peer/*.json && zstd -3 -qf buffers/*.bin"});
}

double BenchmarkWorld::peak_mebibytes(const std::string& arguments) const {
  run({"sh", "-c", "exec env time -f %M -o peak.txt \"$0\" " + arguments + " >/dev/null",
       worldbake_program()});
  return std::stod(folder_.read("peak.txt")) / 1024;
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
