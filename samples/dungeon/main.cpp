// A short adventure with the object layer: classes, spawning, queries, changes and saves.
#include <cstddef>
#include <cstdlib>
#include <iostream>
#include <vector>

#include "actors.hpp"

namespace {

using worldbake::Scene;
using worldbake::Storage;

constexpr worldbake::Position entrance{0, 0, 1};
constexpr worldbake::Position far_away{500, 0, 1};

// In the order in which they are updated, each with another kind of storage.
constexpr worldbake::Class classes[] = {
    worldbake::class_for<game::Arrow, Arrow>(Storage::pool(16)),
    worldbake::class_for<game::Monster, Monster>(Storage::reserved()),
    worldbake::class_for<game::Shrine, Shrine>(Storage::relocating_heap()),
    worldbake::class_for<game::Torch, Torch>(Storage::small_memory()),
};

void check(const worldbake::Status& status) {
  if (!status) {
    std::cerr << status.subject() << ": " << worldbake::describe(status.code()) << '\n';
    std::exit(1);
  }
}

template <class T>
T take(worldbake::Result<T> result) {
  check(result.status());
  return std::move(*result);
}

void play(worldbake::World& world, Scene& scene, const worldbake::Position& where, int frames) {
  world.set_source(0, where);
  for (int frame = 0; frame < frames; ++frame) {
    world.update();
    check(scene.update(0.25));
  }
}

void look_around(const Scene& scene) {
  std::cout << "Along the hall:";
  scene.all<game::Monster>()
      .along({.origin = entrance, .direction = {1, 0, 0}, .radius = 3})
      .for_each([](const worldbake::Ptr<Monster>& monster) {
        std::cout << ' ' << monster->name() << " (" << monster->hp() << " hp)";
      });
  std::cout << ". Things in the bag: " << scene.find("hero")["bag"].size() << ".\n";
}

void shoot_twice(worldbake::World& world, Scene& scene) {
  const worldbake::Ptr<Monster> rat = scene.find("rat");
  for (int shot = 0; shot < 2; ++shot) {
    take(scene.spawn("arrow", {entrance}));
    play(world, scene, entrance, 16);
  }
  std::cout << "The pointer to the rat is " << (rat ? "good" : "null") << ".\n";
}

void rob(const Scene& scene, const worldbake::Live<game::Chest>& chest) {
  check(scene.find("hero")[&game::Hero::bag].push(*chest.get(&game::Chest::loot)));
  check(chest.set(&game::Chest::loot, std::nullopt));
  scene.all()
      .including_dormant()
      .tagged("undead")
      .within(worldbake::Sphere{chest.position(), 5})
      .for_each([](const worldbake::Entity& ghost) { check(ghost.wake()); });
  std::cout << "The chest is robbed, and something wakes.\n";
}

void save_to(const Scene& scene, const char* path, const worldbake::SaveOptions& options) {
  std::byte bytes[1024];
  const auto save = take(scene.save(bytes, options));
  check(worldbake::write_save_file(path, save));
  std::cout << "Wrote " << path << ": " << save.size() << " bytes.\n";
}

void restore_from(Scene& scene, const char* path) {
  std::byte bytes[1024];
  const worldbake::Restored restored =
      take(scene.restore(take(worldbake::read_save_file(path, bytes))));
  check(scene.finish_spawning());
  std::cout << "Restored " << path << " in the " << restored.level << ".\n";
  look_around(scene);
}

}  // namespace

int main() {
  worldbake::FolderFiles files{"baked"};
  std::vector<std::byte> memory(take(worldbake::required_bytes(files)));
  worldbake::World world =
      take(worldbake::World::open(files, memory, {.types = game::dungeon_types}));

  const worldbake::SceneOptions options{.classes = classes, .spawns_per_frame = 2};
  const worldbake::SceneBytes sizes = take(Scene::required_bytes(world, options));
  std::vector<std::byte> for_objects(sizes.objects);
  std::vector<std::byte> for_classes(sizes.classes);
  Scene scene = take(Scene::open(world, for_objects, for_classes, options));

  check(world.load_level("crypt"));
  play(world, scene, entrance, 2);
  look_around(scene);

  const auto rat = scene.find("rat").as<game::Monster>();
  const auto chest = rat.resolve(rat.get(&game::Monster::guards));
  shoot_twice(world, scene);
  rob(scene, chest);

  play(world, scene, far_away, 1);
  std::cout << "From far away, the rat is " << scene.find("rat").status().name()
            << " and the troll is " << scene.find("troll").status().name() << ".\n";
  play(world, scene, entrance, 2);
  look_around(scene);

  save_to(scene, "anywhere.sav", {});
  save_to(scene, "checkpoint.sav", {.checkpoint = scene.find("shrine").id()});
  restore_from(scene, "checkpoint.sav");
  restore_from(scene, "anywhere.sav");
}
