// A game that takes up each new bake while it runs, and keeps its state.
//
//   workshop SECONDS
//
// Meanwhile edit world/world.yaml, and bake it into the folder `baked` beside this program, by hand
// or with `worldbake bake --watch`.
#include <chrono>
#include <cstddef>
#include <cstdlib>
#include <iostream>
#include <thread>

#include <worldbake/scene.hpp>

#include "workshop_world.hpp"

namespace {

// Far more than this world needs, so that it has room to grow.
std::byte world_memory[4 << 20];
std::byte scene_memory[4 << 20];
std::byte scratch[1 << 20];

bool succeeds(const worldbake::Status& status) {
  if (!status) {
    std::cerr << status.subject() << ": " << worldbake::describe(status.code()) << '\n';
  }
  return status.ok();
}

void work(const worldbake::Scene& scene) {
  scene.all<game::Machine>().for_each([](const worldbake::Live<game::Machine>& machine) {
    const auto made = machine.get(&game::Machine::made) + machine.get(&game::Machine::rate);
    if (succeeds(machine.set(&game::Machine::made, made))) {
      std::cout << "The " << machine.get(&game::Machine::name).view() << " has made " << made
                << ".\n";
    }
  });
  std::cout.flush();
}

}  // namespace

int main(int count, char** arguments) {
  worldbake::FolderFiles files{"baked"};
  auto world = worldbake::World::open(files, world_memory, {.types = game::workshop_types});
  if (!succeeds(world.status()) || !succeeds(world->load_level("main"))) {
    return 1;
  }
  auto scene = worldbake::Scene::open(*world, scene_memory);
  if (!succeeds(scene.status())) {
    return 1;
  }

  work(*scene);
  for (int seconds = count > 1 ? std::atoi(arguments[1]) : 0; seconds > 0; --seconds) {
    std::this_thread::sleep_for(std::chrono::seconds(1));
    if (world->look_for_new_bake() && succeeds(scene->reload(scratch))) {
      std::cout << "Took up a new bake.\n";
    }
    world->update();
    work(*scene);
  }
}
