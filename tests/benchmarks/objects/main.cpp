// The object layer beside plain C++, with 100,000 objects loaded.
#include <fstream>
#include <memory>
#include <numeric>
#include <random>
#include <sstream>
#include <stdexcept>
#include <thread>
#include <unordered_map>
#include <vector>

#include <benchmark/benchmark.h>
#include <malloc.h>

#include "crowd.hpp"
#include "runtime-loader/objects/storage/pool.hpp"
#include "tests/benchmarks/support/ratios.hpp"
#include "tests/support/test_scene.hpp"

namespace worldbake::test {
namespace {

constexpr std::size_t orc_count = 100'000;
constexpr std::size_t arrow_count = 1000;
constexpr unsigned field_size = 2000;
constexpr double query_radius = 10;

/// A game's own class, with a little to do each frame.
struct Walker {
  explicit Walker(const Live<game::Orc>& self)
      : position(self.position()),
        heading(self.get(&game::Orc::patrol)),
        speed(self.get(&game::Orc::speed)) {}

  void update(const Tick& tick) {
    position.x += heading.x * speed * tick.seconds;
    position.y += heading.y * speed * tick.seconds;
    position.z += heading.z * speed * tick.seconds;
  }

  Position position;
  Vec3 heading;
  float speed;
};

struct Missile {
  Missile(const Position& from, float speed) : position(from), velocity{speed, 0, 0} {}
  explicit Missile(const Live<game::Arrow>& self)
      : Missile(self.position(), self.get(&game::Arrow::speed)) {}

  Position position;
  Position velocity;
  Vec3 trail[8] = {};
};

Position somewhere(std::minstd_rand& random) {
  const auto x = static_cast<double>(random() % field_size);
  return {x, 0, static_cast<double>(random() % field_size)};
}

std::string make_source() {
  std::minstd_rand random(1);
  std::ostringstream text;
  text << std::ifstream(WORLDBAKE_CROWD).rdbuf() << "objects:\n";
  for (std::size_t number = 0; number < orc_count; ++number) {
    const Position at = somewhere(random);
    text << "- {id: o" << number << ", type: Orc, position: [" << at.x << ", 0, " << at.z
         << "], fields: {hp: " << random() % 100 << "}}\n";
  }
  return text.str();
}

constexpr Class classes[] = {class_for<game::Orc, Walker>(),
                             class_for<game::Arrow, Missile>(Storage::pool(arrow_count))};

/// The same objects in a scene and in vectors.
struct Crowd {
  Crowd() {
    require(scene->finish_spawning());
    scene->all<game::Orc>().for_each([&](const Live<game::Orc>& orc) {
      game::Orc& copy = orcs[walkers.size()];
      copy.hp = orc.get(&game::Orc::hp);
      walkers.emplace_back(orc);
      spheres.push_back({orc.position(), orc.spawner().radius()});
    });
  }

  TestScene scene{make_source(), {classes}};
  std::vector<game::Orc> orcs = std::vector<game::Orc>(orc_count);
  std::vector<Walker> walkers;
  std::vector<Sphere> spheres;
};

std::int64_t strength_by_query(const Scene& scene) {
  std::int64_t total = 0;
  scene.all<game::Orc>().for_each([&](const Live<game::Orc>& orc) {
    total += orc.get(&game::Orc::hp) + orc.get(&game::Orc::armour) * orc.get(&game::Orc::level);
  });
  return total;
}

std::int64_t strength_of(const std::vector<game::Orc>& orcs) {
  std::int64_t total = 0;
  for (const game::Orc& orc : orcs) {
    total += orc.hp + orc.armour * orc.level;
  }
  return total;
}

std::size_t count_by_scan(const std::vector<Sphere>& spheres, const Position& centre) {
  std::size_t count = 0;
  for (const auto& [at, radius] : spheres) {
    const Position apart{at.x - centre.x, at.y - centre.y, at.z - centre.z};
    const double reach = radius + query_radius;
    count += apart.x * apart.x + apart.y * apart.y + apart.z * apart.z <= reach * reach ? 1U : 0U;
  }
  return count;
}

std::size_t count_by_query(const Scene& scene, const Position& centre) {
  return scene.all().within(Sphere{centre, query_radius}).count();
}

/// Leaves a gap the size of a missile between each two of the blocks that it gives.
std::vector<std::unique_ptr<Missile>> make_holes() {
  std::vector<std::unique_ptr<Missile>> blocks(2 * arrow_count);
  std::ranges::generate(blocks, [] { return std::make_unique<Missile>(Position(), 0.0F); });
  for (std::size_t index = 0; index < blocks.size(); index += 2) {
    blocks[index].reset();
  }
  return blocks;
}

enum class Heap { tidy, with_holes };

template <class Step>
void add([[maybe_unused]] const char* name, Step step, Heap heap = Heap::tidy) {
  [[maybe_unused]] const auto run = [step, heap](benchmark::State& state) {
    // `new` is quicker where it finds holes that fit, so no case is left to meet those of another.
    malloc_trim(0);
    const auto blocks = heap == Heap::with_holes ? make_holes() : decltype(make_holes())();
    std::minstd_rand random(2);
    while (state.KeepRunning()) {
      benchmark::DoNotOptimize(step(random));
    }
  };
  // The analyser sees a leak inside the library's header, where no NOLINT can reach.
#ifndef __clang_analyzer__
  benchmark::RegisterBenchmark(name, run)->Unit(benchmark::kMicrosecond);
#endif
}

/// A volley is made, and then goes in another order.
void add_spawning(Scene& scene) {
  static std::vector<std::size_t> order(arrow_count);
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::shuffle(order.begin(), order.end(), std::minstd_rand(3));
  add("spawn/pool", [&scene, arrow = id_of("", "arrow")](auto& /*random*/) {
    static std::vector<Entity> arrows(arrow_count);
    for (std::size_t index = 0; index < arrow_count; ++index) {
      arrows[index] = *scene.spawn(arrow, {{static_cast<double>(index), 0, 0}});
    }
    return std::ranges::all_of(order,
                               [](std::size_t index) { return arrows[index].destroy().ok(); });
  });
  const auto by_new = [](auto& /*random*/) {
    static std::vector<std::unique_ptr<Missile>> arrows(arrow_count);
    for (std::size_t index = 0; index < arrow_count; ++index) {
      arrows[index] = std::make_unique<Missile>(Position{static_cast<double>(index), 0, 0}, 30.0F);
    }
    benchmark::ClobberMemory();
    std::ranges::for_each(order, [](std::size_t index) { arrows[index].reset(); });
    return true;
  };
  add("spawn/new", by_new);
  add("spawn/new_in_holes", by_new, Heap::with_holes);
  add("spawn/new_in_map", [](auto& /*random*/) {
    static std::unordered_map<std::size_t, std::unique_ptr<Missile>> arrows;
    for (std::size_t index = 0; index < arrow_count; ++index) {
      arrows[index] = std::make_unique<Missile>(Position{static_cast<double>(index), 0, 0}, 30.0F);
    }
    return std::ranges::all_of(order, [](std::size_t index) { return arrows.erase(index) == 1; });
  });
  add("spawn/pool_alone", [](auto& /*random*/) {
    static std::vector<std::byte> memory(arrow_count * sizeof(Missile));
    static detail::Pool pool(memory.data(), sizeof(Missile), arrow_count);
    static std::vector<Missile*> arrows(arrow_count);
    for (std::size_t index = 0; index < arrow_count; ++index) {
      arrows[index] = new (pool.allocate()) Missile({static_cast<double>(index), 0, 0}, 30.0F);
    }
    benchmark::ClobberMemory();
    std::ranges::for_each(order, [](std::size_t index) { pool.free(arrows[index]); });
    return true;
  });
}

std::vector<Ratio> set_up() {
  // glibc's `new` takes no locks until a program has started a thread, which every game does.
  std::thread([] {}).join();
  static Crowd crowd;
  static Crowd edited;
  Scene& scene = *crowd.scene;
  for (std::size_t number = 0; number < orc_count; number += 1000) {
    require(edited.scene->find("o" + std::to_string(number)).set(&game::Orc::hp, 100));
  }
  if (strength_by_query(scene) != strength_of(crowd.orcs) ||
      count_by_query(scene, {500, 0, 500}) != count_by_scan(crowd.spheres, {500, 0, 500})) {
    throw std::runtime_error("the scene and the vectors give different answers");
  }

  add("read/query", [&](auto& /*random*/) { return strength_by_query(scene); });
  add("read/query_edited", [](auto& /*random*/) { return strength_by_query(*edited.scene); });
  add("read/vector", [](auto& /*random*/) { return strength_of(crowd.orcs); });
  add("update/pass", [&](auto& /*random*/) { return scene.update(0.016).ok(); });
  add("update/vector", [&](auto& /*random*/) {
    for (Walker& walker : crowd.walkers) {
      walker.update({scene, 0.016, 0.016});
    }
    return crowd.walkers.data();
  });
  add_spawning(scene);
  add("near/query", [&](auto& random) { return count_by_query(scene, somewhere(random)); });
  add("near/scan", [](auto& random) { return count_by_scan(crowd.spheres, somewhere(random)); });
  return {
      {.label = "Reading a type, times as long as a std::vector",
       .numerator = "read/query",
       .denominator = "read/vector",
       .at_most = 1.2},
      {.label = "The same with one object in 1,000 edited",
       .numerator = "read/query_edited",
       .denominator = "read/vector"},
      {.label = "The update pass, times as long as a std::vector",
       .numerator = "update/pass",
       .denominator = "update/vector",
       .at_most = 1.2},
      {.label = "Spawn and destroy, times as fast as new and delete",
       .numerator = "spawn/new",
       .denominator = "spawn/pool",
       .at_least = 1},
      {.label = "The same, where the heap has holes that fit",
       .numerator = "spawn/new_in_holes",
       .denominator = "spawn/pool"},
      {.label = "The same, where new also enters each in a map of ids",
       .numerator = "spawn/new_in_map",
       .denominator = "spawn/pool"},
      {.label = "The pool alone, times as fast as new and delete",
       .numerator = "spawn/new",
       .denominator = "spawn/pool_alone"},
      {.label = "A radius query, times as fast as a scan",
       .numerator = "near/scan",
       .denominator = "near/query",
       .at_least = 50},
  };
}

}  // namespace
}  // namespace worldbake::test

int main(int argc, char** argv) {
  return worldbake::test::run_benchmarks(argc, argv, worldbake::test::set_up);
}
