// Loads a level into a local array, and reads it in each of the ways that there are.
#include <cstddef>
#include <iostream>

#include <worldbake/worldbake.hpp>

#include "harbor_world.hpp"

namespace {

int fail(const worldbake::Status& status) {
  std::cerr << status.subject() << ": " << worldbake::describe(status.code()) << '\n';
  return 1;
}

// A loop over a type takes in those derived from it, so this lists motorcycles too.
void list_vehicles(const worldbake::World& world) {
  for (const auto vehicle : world.objects<game::Vehicle>()) {
    const worldbake::Position at = vehicle.position();
    std::cout << "The " << vehicle->name.view() << " at (" << at.x << ", " << at.z << ") has "
              << vehicle->wheels << " wheels and does " << vehicle->top_speed << " km/h.\n";
    if (const auto cargo = vehicle.component<game::Cargo>()) {
      for (const worldbake::String& goods : cargo->goods) {
        std::cout << "  It carries " << goods.view() << ".\n";
      }
    }
  }
}

void follow_refs(const worldbake::World& world) {
  for (const auto worker : world.objects<game::Worker>()) {
    if (const auto vehicle = world.resolve(worker->drives)) {
      std::cout << worker->name.view() << " drives the " << vehicle->name.view() << ".\n";
    }
  }
}

// Scripts and tools can read any field with no generated code.
void read_by_name(const worldbake::World& world) {
  const worldbake::Object truck = world.find("delivery");
  std::cout << "The delivery runs on " << truck["fuel"].as_string().value_or("nothing") << ".\n";
}

}  // namespace

int main() {
  std::byte memory[256 * 1024];
  worldbake::FolderFiles files{"baked"};
  auto world = worldbake::World::open(files, memory, {.types = game::harbor_types});
  if (!world) {
    return fail(world.status());
  }
  if (const worldbake::Status loaded = world->load_level("docks"); !loaded) {
    return fail(loaded);
  }

  if (const auto welcome = world->resource("welcome")) {
    std::cout << welcome->text();
  }
  list_vehicles(*world);
  follow_refs(*world);
  read_by_name(*world);
  std::cout << world->objects().count() << " objects are loaded.\n";
}
