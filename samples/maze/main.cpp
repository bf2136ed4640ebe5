// Its monsters come from a spreadsheet, and their ways through the maze from count_steps.cpp.
#include <cstddef>
#include <iostream>
#include <map>
#include <string_view>

#include <worldbake/worldbake.hpp>

#include "maze_world.hpp"

int main() {
  std::byte memory[256 * 1024];
  worldbake::FolderFiles files{"baked"};
  auto world = worldbake::World::open(files, memory);
  if (!world || !world->load_level("main")) {
    std::cerr << "The maze does not load.\n";
    return 1;
  }

  const auto cooked = world->resource("ways")->bytes;
  const auto width = static_cast<double>(cooked[0]);
  std::map<double, std::string_view> arrivals;
  for (const auto monster : world->objects<game::Monster>()) {
    const auto cell = static_cast<std::size_t>(monster.position().z * width + monster.position().x);
    arrivals.emplace(static_cast<double>(cooked[1 + cell]) / monster->speed, monster->name.view());
  }
  for (const auto& [seconds, name] : arrivals) {
    std::cout << "The " << name << " is out in " << seconds << " seconds.\n";
  }
}
