// What the form of the sources costs: YAML with anchors, tags and block scalars; and Tiled maps.
// `--source` gives a world to measure in place of the generated game. Its root is world.yaml.
#include <random>
#include <regex>
#include <stdexcept>

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "tests/benchmarks/support/benchmark_world.hpp"
#include "tests/benchmarks/support/ratios.hpp"
#include "tests/support/program.hpp"

namespace worldbake::test {
namespace {

constexpr std::string_view guards_root = R"(world: guards
include: "cells/*.yaml"
layers: {main: {cell_size: 100}}
types:
  Guard:
    fields:
      hp: i32
      armor: i32
      speech: string
      loot: {type: map<i32>, default: {coin: 1}}
)";

/// The same guards either way. Every one that is not plain uses each of the three features.
std::string guards_of(int cell, bool is_plain) {
  std::string text = is_plain ? "" : "x-usual: &usual {hp: 20, armor: 3}\n";
  text += "objects:\n";
  for (int guard = 0; guard < 2000; ++guard) {
    text += fmt::format("  - type: Guard\n    position: [{}, 0, {}]\n    fields:\n",
                        100 * cell + guard % 50, guard / 50);
    text += is_plain ? fmt::format(
                           "      hp: 20\n      armor: 3\n      loot: {{coin: {0}}}\n"
                           "      speech: \"Halt!\\nThis is post {0}.\\n\"\n",
                           guard)
                     : fmt::format(
                           "      <<: *usual\n      loot: !replace {{coin: {0}}}\n"
                           "      speech: |\n        Halt!\n        This is post {0}.\n",
                           guard);
  }
  return text;
}

/// It has three layers of 40 by 40 tiles, and 30 objects with properties.
std::string tiled_map(std::minstd_rand& random) {
  std::string text =
      R"(<map orientation="orthogonal" width="40" height="40" tilewidth="16" tileheight="16">
<tileset firstgid="1" source="tiles.tsx"/>)";
  for (int layer = 0; layer < 3; ++layer) {
    text +=
        fmt::format(R"(<layer name="l{}" width="40" height="40"><data encoding="csv">1)", layer);
    for (int tile = 1; tile < 40 * 40; ++tile) {
      text += fmt::format(",{}", random() % 200);
    }
    text += "</data></layer>\n";
  }
  text += R"(<objectgroup name="events">)";
  for (int id = 1; id <= 30; ++id) {
    text += fmt::format(R"(<object id="{0}" type="Event" x="{1}" y="{0}"><properties>
<property name="act{2}" value="say {1}"/></properties></object>)",
                        id, random() % 600, id % 7);
  }
  return text + "</objectgroup></map>\n";
}

struct Sources : ScratchFolder {
  Sources() {
    for (const std::string name : {"plain", "rich"}) {
      write(name + "/world.yaml", guards_root);
      for (int cell = 0; cell < 50; ++cell) {
        write(fmt::format("{}/cells/{}.yaml", name, cell), guards_of(cell, name == "plain"));
      }
    }
    given_source() ? copy_into(*this, *given_source(), "game") : write_game();
  }

  void write_game() const {
    std::minstd_rand random(1);
    write("game/world.yaml", "world: game\ninclude: '*.tmx'\n");
    write("game/tiles.tsx",
          R"(<tileset name="t" tilewidth="16" tileheight="16" tilecount="200"/>)");
    for (int map = 0; map < 200; ++map) {
      write(fmt::format("game/{}.tmx", map), tiled_map(random));
    }
  }

  void bake(const std::string& name, std::vector<std::string> flags) const {
    flags.insert(flags.begin(), {worldbake_program(), "bake", name, "-o", name + ".baked"});
    run_in(*this, flags);
  }
};

const Sources& sources() {
  static const Sources sources;
  return sources;
}

void cold(benchmark::State& state, const std::string& name) {
  while (state.KeepRunning()) {
    state.PauseTiming();
    std::filesystem::remove_all(sources().path() / (name + ".baked"));
    state.ResumeTiming();
    sources().bake(name, {"--no-cache"});
  }
}

/// Moves the first object of the middle map to a place where it has never been.
void one_edit(benchmark::State& state) {
  static int edits = 0;
  const std::vector<std::string> maps = files_under(sources().path() / "game", {".tmx"});
  const std::string path = "game/" + maps[maps.size() / 2];
  const std::regex first_x(R"re((<object id[^>]* x=)"[^"]*)re");
  sources().bake("game", {});
  while (state.KeepRunning()) {
    state.PauseTiming();
    sources().write(
        path, std::regex_replace(sources().read(path), first_x, fmt::format("$1\"{}.25", ++edits),
                                 std::regex_constants::format_first_only));
    state.ResumeTiming();
    sources().bake("game", {});
  }
}

void by_the_clock(benchmark::internal::Benchmark* each) {
  each->Unit(benchmark::kMillisecond)->UseRealTime();
}

BENCHMARK_CAPTURE(cold, plain, "plain")->Apply(by_the_clock);
BENCHMARK_CAPTURE(cold, rich, "rich")->Apply(by_the_clock);
BENCHMARK_CAPTURE(cold, game, "game")->Apply(by_the_clock);

std::vector<Ratio> set_up() {
  sources().bake("plain", {"--no-cache"});
  sources().bake("rich", {"--no-cache"});
  if (contents_of(sources().path() / "plain.baked") !=
      contents_of(sources().path() / "rich.baked")) {
    throw std::runtime_error("the two forms of YAML give different bakes");
  }
  if (!files_under(sources().path() / "game", {".tmx"}).empty()) {
    by_the_clock(benchmark::RegisterBenchmark("one_edit", one_edit));
  }
  return {
      {"Anchors, tags and block scalars, times as long as plain YAML",
       "cold/rich",
       "cold/plain",
       "",
       {},
       1.5},
      {"One edit to a Tiled map, times as fast as a cold bake", "cold/game", "one_edit", "", 6},
  };
}

}  // namespace
}  // namespace worldbake::test

int main(int argc, char** argv) {
  return worldbake::test::run_benchmarks(argc, argv, worldbake::test::set_up);
}
