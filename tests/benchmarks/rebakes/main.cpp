// Rebakes of a world of 200,000 objects, beside FlatBuffers' bake of all of it.
#include <filesystem>

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "baker/base/system/files.hpp"
#include "tests/benchmarks/support/benchmark_world.hpp"
#include "tests/benchmarks/support/ratios.hpp"
#include "tests/support/program.hpp"

namespace worldbake::test {
namespace {

const BenchmarkWorld& world() {
  static const BenchmarkWorld world(100);
  return world;
}

void rebake() {
  world().run({worldbake_program(), "bake", "world", "-o", "baked"});
}

/// Turns one object to an angle that it has never had, so that no cache has the result.
void edit_one_file() {
  static int edits = 0;
  const std::filesystem::path path = world().path() / "world/cells/00042.yaml";
  std::string text = baker::read_file(path).value();
  const std::size_t start = text.find("rotation: ");
  text.replace(start, text.find('\n', start) - start, fmt::format("rotation: {}.25", ++edits));
  baker::replace_file(path, text);
}

void flatbuffers(benchmark::State& state) {
  while (state.KeepRunning()) {
    world().bake_with_flatc();
  }
}

void no_change(benchmark::State& state) {
  while (state.KeepRunning()) {
    rebake();
  }
}

void one_edit(benchmark::State& state) {
  const FileContents before = world().read_folder("baked");
  while (state.KeepRunning()) {
    state.PauseTiming();
    edit_one_file();
    state.ResumeTiming();
    rebake();
  }
  for (const auto& [name, bytes] : world().read_folder("baked")) {
    if (const auto old = before.find(name); old == before.end() || old->second != bytes) {
      state.counters[name.ends_with(".wbc") ? "chunk_files" : "other_bytes"].value +=
          name.ends_with(".wbc") ? 1 : static_cast<double>(bytes.size());
    }
  }
}

BENCHMARK(flatbuffers)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(no_change)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(one_edit)->Unit(benchmark::kMillisecond)->UseRealTime();

std::vector<Ratio> set_up() {
  rebake();
  return {
      {"Rebake with no change, times as fast as flatc and zstd", "flatbuffers", "no_change", "",
       80},
      {"Rebake with one edited file, likewise", "flatbuffers", "one_edit", "", 15},
      {"Chunk files that the edit changes", "one_edit", "", "chunk_files", 1, 1},
      {"Bytes of the other files that it changes", "one_edit", "", "other_bytes"},
  };
}

}  // namespace
}  // namespace worldbake::test

int main(int argc, char** argv) {
  return worldbake::test::run_benchmarks(argc, argv, worldbake::test::set_up);
}
