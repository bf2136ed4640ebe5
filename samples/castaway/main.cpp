// A small game on an island that is far larger than its memory. docs/samples.md says how to play.
#include <exception>
#include <iostream>
#include <string_view>

#include <worldbake/worker_thread.hpp>

#include "game.hpp"

namespace {

using sample::require;

// A quarter more than this bake needs, so that the world can grow while the game runs.
std::vector<std::byte> buffer_for(std::size_t bytes) {
  return std::vector<std::byte>(bytes + bytes / 4);
}

void run(bool is_scripted) {
  worldbake::FolderFiles files{"baked"};
  auto world_memory = buffer_for(require(worldbake::required_bytes(files)));

  sample::Screen screen("Castaway", is_scripted ? 1 : 2);

  // With no worker each update loads all that is wanted, so a script always plays out the same.
  worldbake::WorkerThread worker;
  auto world = require(worldbake::World::open(files, world_memory,
                                              {.jobs = is_scripted ? nullptr : &worker,
                                               .observer = &screen.textures(),
                                               .types = game::castaway_types}));

  auto scene_memory = buffer_for(require(worldbake::Scene::required_bytes(world)).objects);
  auto scene = require(worldbake::Scene::open(world, scene_memory));

  sample::Game game(screen, world, scene);
  (is_scripted ? sample::play_script : sample::play)(game, screen);
}

}  // namespace

int main(int count, char** arguments) {
  const bool is_scripted = count == 2 && std::string_view(arguments[1]) == "--script";
  if (count > 1 && !is_scripted) {
    std::cerr << "Usage: castaway [--script]\n";
    return 2;
  }
  try {
    run(is_scripted);
  } catch (const std::exception& failure) {
    std::cerr << "castaway: " << failure.what() << '\n';
    return 1;
  }
  return 0;
}
