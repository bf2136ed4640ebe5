#include <cstddef>
#include <iostream>
#include <vector>

#include <worldbake/worldbake.hpp>

#include "world.hpp"

namespace {

int fail(const worldbake::Status& status) {
  std::cerr << status.subject() << ": " << worldbake::describe(status.code()) << '\n';
  return 1;
}

}  // namespace

int main(int argc, char** argv) {
  worldbake::FolderFiles files{argc > 1 ? argv[1] : "baked"};
  const auto size = worldbake::required_bytes(files);
  if (!size) {
    std::cerr << "Run this in its build folder, or give it the path of a baked world.\n";
    return fail(size.status());
  }

  // All the memory that the world will ever use.
  std::vector<std::byte> memory(*size);
  // With the list of types, a bake that does not match world.hpp is refused by name.
  auto world = worldbake::World::open(files, memory, {.types = game::meadow_types});
  if (!world) {
    return fail(world.status());
  }
  if (const worldbake::Status loaded = world->load_level("main"); !loaded) {
    return fail(loaded);
  }

  for (const auto creature : world->objects<game::Creature>()) {
    const worldbake::Position at = creature.position();
    std::cout << "The " << creature->name.view() << " at (" << at.x << ", " << at.z << ") has "
              << creature->health << " health.\n";
  }
  return 0;
}
