// Walks across an open world, rides a lift while the levels are swapped, and explores a mine.
#include <chrono>
#include <cstddef>
#include <iostream>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include <worldbake/worker_thread.hpp>
#include <worldbake/worldbake.hpp>

#include "island_world.hpp"

namespace {

using worldbake::ChunkEvent;

class Game {
 public:
  explicit Game(worldbake::World& world) : world_(world) {}

  void travel_to(const char* level, const worldbake::Position& arrival) {
    player_ = arrival;
    check(world_.request_level(level));
    wait_for_loading();
  }

  void walk_to(double x) {
    while (player_.x < x) {
      player_.x += 1;
      run_frame();
    }
    // A real game would walk on. Waiting here makes what is printed the same every time.
    wait_for_loading();
    std::cout << "At x = " << player_.x << ":";
    for (const std::string& chunk : drawn_) {
      std::cout << ' ' << chunk;
    }
    std::cout << '\n';
  }

  void read_signs() {
    for (const auto sign : world_.objects<game::Sign>()) {
      std::cout << "  A sign says: " << world_.resource(sign->text)->text();
    }
  }

  void check(const worldbake::Status& status) {
    if (!status) {
      std::cerr << status.subject() << ": " << worldbake::describe(status.code()) << '\n';
      has_failed = true;
    }
  }

  // A renderer would make its own data for a chunk here, and free it again.
  void operator()(const ChunkEvent& event) {
    std::string name(event.chunk.level_name());
    name.append(":").append(event.chunk.name());
    if (event.kind == ChunkEvent::Kind::loaded) {
      drawn_.insert(name);
    } else if (event.kind == ChunkEvent::Kind::unloading) {
      drawn_.erase(name);
    } else {
      check(event.status);
    }
  }

  bool has_failed = false;

 private:
  void run_frame() {
    world_.set_source(0, player_);
    world_.update(*this);
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  }

  // A loading screen would draw `progress().fraction` in these frames.
  void wait_for_loading() {
    do {
      run_frame();
    } while (!world_.progress().is_done);
    check(world_.settle(*this));
  }

  worldbake::World& world_;
  worldbake::Position player_;
  std::set<std::string> drawn_;
};

void play(worldbake::World& world, Game& game) {
  game.travel_to("surface", {0, 0, 25});
  game.walk_to(10);
  game.walk_to(110);
  game.read_signs();

  std::cout << "Night falls.\n";
  game.check(world.set_layer("night", true));
  game.walk_to(210);
  for (const auto lever : world.objects<game::Lever>()) {
    std::cout << "  The lever opens a gate at x = " << world.resolve(lever->opens).position().x
              << ".\n";
  }

  std::cout << "Into the lift.\n";
  game.travel_to("lift", {210, 0, 25});
  game.read_signs();
  game.travel_to("mine", {0, 0, 0});
  game.walk_to(0);
  world.unload_airlock(game);

  game.walk_to(40);
  game.walk_to(90);
  game.read_signs();
}

}  // namespace

int main() {
  worldbake::FolderFiles files{"baked"};
  const auto size = worldbake::required_bytes(files);
  std::vector<std::byte> memory(size ? *size : 0);
  worldbake::WorkerThread worker;
  auto world =
      size ? worldbake::World::open(files, memory, {.jobs = &worker, .types = game::island_types})
           : size.status();
  if (!world) {
    std::cerr << world.status().subject() << ": " << world.status().name() << '\n';
    return 1;
  }
  Game game(*world);
  play(*world, game);
  return game.has_failed ? 1 : 0;
}
