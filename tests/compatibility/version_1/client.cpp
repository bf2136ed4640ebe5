// Frozen: a game that was written against version 1.
//
//   client BAKED SAVE [--play]
//
// It restores the save, or with `--play` first makes it, and prints what it then sees.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

#include <worldbake/scene.hpp>

#include "game.hpp"

namespace {

namespace wb = worldbake;

void check(const wb::Status& status) {
  if (!status) {
    std::printf("%s: %s\n", status.subject(), wb::describe(status.code()));
    std::exit(1);
  }
}

template <class T>
T need(wb::Result<T> result) {
  check(result.status());
  return std::move(*result);
}

void say(const char* label, std::string_view text) {
  std::printf("%s: %s\n", label, std::string(text).c_str());
}

template <class... Numbers>
void count(const char* label, Numbers... numbers) {
  std::printf("%s:", label);
  (std::printf(" %.6g", static_cast<double>(numbers)), ...);
  std::printf("\n");
}

struct Brain {
  explicit Brain(const wb::Live<game::Orc>& orc) : self(orc) {}
  void update(const wb::Tick& tick) { age += tick.seconds; }

  wb::Live<game::Orc> self;
  double age = 0;
};

void play(wb::World& world, wb::Scene& scene, const char* path) {
  const wb::Entity hoard = scene.find("hoard");
  check(hoard.set(&game::Chest::is_open, true));
  check(hoard.set(&game::Chest::gold, 1ULL << 40U));
  check(hoard["weight"].set(2.5));
  check(hoard["label"].set("mine"));
  check(hoard["items"].push());
  check(hoard["items"].at(1)["count"].set(7));
  check(hoard["trap"].reset());
  check(hoard["tint"].set(wb::Color{1, 2, 3, 4}));
  check(hoard["push"].set(wb::Vec2{3, 4}));
  check(hoard["turn"].set(wb::Quat{1, 0, 0, 0}));
  const auto chief = scene.find("chief").as<game::Orc>();
  check(chief.set(&game::Orc::mood, game::Mood::angry));
  check(chief.set(&game::Health::hp, 3));
  check(chief["effects"].set(3U));
  check(chief.move_to({6, 0, 7}));
  check(need(scene.spawn("grunt", {.position = {8, 0, 8}})).set(&game::Orc::friend_, chief.ref()));
  check(scene.find("stone3").destroy());
  check(world.set_layer("night", true));
  check(world.settle());
  check(scene.find("ghost").wake());

  const wb::SaveOptions options{.game_bytes = std::as_bytes(std::span(std::string_view("slot")))};
  std::vector<std::byte> bytes(scene.save_size(options));
  check(wb::write_save_file(path, need(scene.save(bytes, options))));
}

void show_baked(const wb::World& world) {
  say("world", world.name());
  count("levels and sources", world.level_count(), world.source_count());
  say("motto", need(world.resource("motto")).text().substr(0, 10));
  for (const auto stone : world.objects<game::Stone>()) {
    if (stone.id() == wb::id_of("yard", "stone19")) {
      count("stone", stone.position().x, stone.position().z, stone.rotation().y, stone.rotation().w,
            stone->mass, stone->serial);
      say("mark", stone->mark.view());
    }
  }
  const auto shrine = world.find("shrine").as<game::Shrine>();
  check(shrine.status());
  count("shrine", shrine->tiny, shrine->wide, shrine->size.z, shrine->plane.w, *shrine->limit,
        shrine->grid.size(), shrine->grid[2][0], *shrine["prices"]["b"].as_double());
  const auto guard = world.resolve(shrine->guard);
  count("guard", guard.position().x, guard.scale().y, guard.radius(),
        guard.component<game::Health>()->hp);
  say("spawns", world.prefab(shrine->spawns).type_name());
  const wb::Texture skin = need(wb::Texture::view(world.resource(shrine->skin)));
  count("skin", skin.width(), skin.mip_count(), std::to_integer<int>(skin.mip(0).bytes[5]));
  const wb::Mesh shape = need(wb::Mesh::view(world.resource(shrine->shape)));
  count("shape", shape.vertex_count(), shape.index_count(), shape.normals()[0].z);
  say("material", shape.submesh(0).material);
  const wb::Sound hum = need(wb::Sound::view(world.resource(shrine->hum)));
  count("hum", hum.sample_rate(), hum.frame_count(), hum.samples()[1]);
}

void show_live(wb::Scene& scene) {
  using game::Chest;
  const auto hoard = scene.find("hoard").as<Chest>();
  count("hoard", hoard.get(&Chest::is_open), hoard.get(&Chest::gold), hoard.get(&Chest::weight),
        hoard.get(&Chest::items)[1].count, hoard.get(&Chest::tint).b, hoard.get(&Chest::push).y,
        hoard["turn"].value().as_quat()->x);
  say("label", hoard.get(&Chest::label).view());
  say("trap", hoard.get(&Chest::trap)->name.view());
  const auto chief = scene.all<game::Orc>().tagged("boss").first();
  count("chief", chief.get(&game::Orc::mood) == game::Mood::angry,
        *chief.try_get(&game::Health::hp), chief.get(&game::Orc::effects).bits,
        scene.find("chief/pack").position().z);
  const auto spawned = scene.all<game::Orc>().within(wb::Sphere{{8, 0, 8}, 0.5}).first();
  count("spawned", spawned.is_spawned(),
        spawned.resolve(spawned.get(&game::Orc::friend_)) == chief);
  say("stone3", scene.find("stone3").status().name());
  count("stones and orcs", scene.all<game::Stone>().count(), scene.all<game::Orc>().count());
  check(scene.update(0.25));
  count("age", wb::Ptr<Brain>(scene.find("ghost"))->age);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 3) {
    return 2;
  }
  wb::FolderFiles files(argv[1]);
  std::vector<std::byte> memory(need(wb::required_bytes(files)));
  wb::World world = need(wb::World::open(files, memory));
  const wb::Class classes[] = {wb::class_for<game::Orc, Brain>(wb::Storage::pool(32))};
  const wb::SceneOptions options{.classes = classes};
  const wb::SceneBytes sizes = need(wb::Scene::required_bytes(world, options));
  std::vector<std::byte> objects(sizes.objects);
  std::vector<std::byte> instances(sizes.classes);
  wb::Scene scene = need(wb::Scene::open(world, objects, instances, options));

  int loads = 0;
  const auto listener = [&](const wb::ChunkEvent& event) {
    loads += event.kind == wb::ChunkEvent::Kind::loaded ? 1 : 0;
  };
  check(wb::Status(world.set_source(0, {10, 0, 10})));
  check(world.load_level("lift", listener));
  check(world.load_level("yard", listener));
  check(world.settle(listener));
  count("loads", loads);
  if (argc > 3) {
    play(world, scene, argv[2]);
  }

  std::vector<std::byte> save(need(wb::save_file_size(argv[2])));
  const wb::Restored restored = need(scene.restore(need(wb::read_save_file(argv[2], save))));
  say("level", restored.level);
  count("game bytes and losses", restored.game_bytes.size(), restored.loss_count);
  check(world.settle());
  show_baked(world);
  show_live(scene);
}
