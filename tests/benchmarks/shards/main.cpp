// A bake that is heavy with textures and stand-ins, shared among eight machines through nginx. The
// machines take turns here, each with one thread and no cache of its own.
#include <chrono>
#include <cmath>
#include <random>

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "tests/benchmarks/support/ratios.hpp"
#include "tests/support/cache_server.hpp"
#include "tests/support/program.hpp"
#include "tests/support/test_land.hpp"

namespace worldbake::test {
namespace {

constexpr int shard_count = 8;
constexpr unsigned texture_count = 160;

void write_world(const ScratchFolder& folder) {
  std::minstd_rand random(1);
  const auto up_to = [&](unsigned most) { return static_cast<unsigned>(random() % most); };
  std::string objects = "objects:\n";
  for (unsigned index = 0; index < texture_count; ++index) {
    folder.write(fmt::format("art/{}.tga", index), square_image(512, [&](unsigned x, unsigned y) {
                   const auto shade = [&](unsigned wave) {
                     return static_cast<std::uint8_t>(
                         110 + 100 * std::sin(x * y / (900.0 + wave) + index) + up_to(16));
                   };
                   return Color{shade(0), shade(300), shade(700), 255};
                 }));
    folder.write(fmt::format("art/{}.mtl", index), fmt::format("newmtl m\nmap_Kd {}.tga\n", index));
    folder.write(fmt::format("art/{}.obj", index),
                 fmt::format("mtllib {}.mtl\nusemtl m\n{}", index, ball_obj(2 + index % 5, 16)));
  }
  for (int house = 0; house < 4000; ++house) {
    objects += fmt::format(
        "  - {{type: House, on: ground, position: [{}, 0, {}], fields: {{mesh: art/{}.obj}}}}\n",
        up_to(2048), up_to(2048), up_to(texture_count));
  }
  folder.write("h.r16", hills(1025));
  folder.write("world.yaml", R"(world: w
types: {House: {fields: {mesh: resource<mesh>}}}
resource_rules: [{files: "art/*.tga", kind: texture, format: bc7}]
terrain: {ground: {heights: h.r16, size: 2048, height: 100}}
layers:
  main: {cell_size: 128, load_distance: 200}
  far: {stands_in_for: main, cell_size: 256, load_distance: 2000}
)" + objects);
}

double seconds_to_bake(const ScratchFolder& folder, std::vector<std::string> words) {
  words.insert(words.begin(), {"bake", ".", "--no-cache", "-j1", "--werror"});
  const auto start = std::chrono::steady_clock::now();
  const Outcome outcome = run_worldbake(folder.path(), words);
  if (outcome.exit_code != 0 || !outcome.errors.empty()) {
    throw std::runtime_error(outcome.errors);
  }
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void cold(benchmark::State& state) {
  const ScratchFolder folder;
  write_world(folder);
  while (state.KeepRunning()) {
    state.SetIterationTime(seconds_to_bake(folder, {"-o", "baked"}));
  }
}

/// The time is that of the slowest shard and the last bake.
void sharded(benchmark::State& state) {
  const ScratchFolder folder;
  write_world(folder);
  CacheServer server;
  server.start("client_max_body_size 0;");
  while (state.KeepRunning()) {
    double slowest = 0;
    for (int shard = 1; shard <= shard_count; ++shard) {
      slowest =
          std::max(slowest, seconds_to_bake(folder, {"--remote-cache", server.url, "--shard",
                                                     fmt::format("{}/{}", shard, shard_count)}));
    }
    const double last = seconds_to_bake(folder, {"--remote-cache", server.url, "-o", "baked"});
    state.counters["slowest"] = slowest;
    state.counters["last"] = last;
    state.SetIterationTime(slowest + last);
  }
}

void once(benchmark::internal::Benchmark* each) {
  each->Unit(benchmark::kSecond)->UseManualTime()->Iterations(1)->Repetitions(1);
}

BENCHMARK(cold)->Apply(once);
BENCHMARK(sharded)->Apply(once);

std::vector<Ratio> set_up() {
  return {{"The slowest of eight shards and the last bake, of a cold bake",
           "sharded",
           "cold",
           "",
           {},
           0.25}};
}

}  // namespace
}  // namespace worldbake::test

int main(int argc, char** argv) {
  return worldbake::test::run_benchmarks(argc, argv, worldbake::test::set_up);
}
