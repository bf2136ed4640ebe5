// Frozen: a game that was written against version 2.
//
//   client BAKED SAVE [--play]
//
// It restores the save, or with `--play` first makes it, and prints what it then sees. It also
// opens the overlay, the pack and the patch that are in the working folder.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

#include <worldbake/overlays.hpp>
#include <worldbake/pack_files.hpp>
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
  (std::printf(" %.4g", static_cast<double>(numbers)), ...);
  std::printf("\n");
}

struct Game {
  explicit Game(wb::Files& files)
      : memory(need(wb::required_bytes(files))), world(need(wb::World::open(files, memory))) {
    check(world.load_level("main"));
    check(wb::Status(world.set_source(0, {10, 0, 10})));
    check(world.settle());
  }

  std::vector<std::byte> memory;
  wb::World world;
};

int copies_near_the_start(wb::Scene& scene, bool fells_them) {
  const wb::Copies copies = scene.copies();
  int found = 0;
  copies.within(wb::Sphere{{10, 8, 10}, 12}, [&](const wb::Copy& tree) {
    found += !fells_them || copies.remove(tree.id) ? 1 : 0;
  });
  return found;
}

void play(wb::World& world, wb::Scene& scene, const char* path) {
  const wb::Entity far = scene.borrow("far20");
  check(far.set(&game::Stall::coins, 40));
  check(far.move_to({12, 0, 12}));
  check(world.settle());
  check(scene.find("s3").set_parent(scene.find("far20")));
  check(need(scene.spawn("stall", {.position = {3, 0, 3}})).set(&game::Stall::coins, 7));
  check(wb::Status(copies_near_the_start(scene, true) > 0 ? wb::Code::ok : wb::Code::not_present));
  std::vector<std::byte> bytes(scene.save_size());
  check(wb::write_save_file(path, need(scene.save(bytes))));
}

void show_live(wb::Scene& scene) {
  const auto far = scene.find("far20").as<game::Stall>();
  check(far.status());
  count("traveller", far.position().x, far.get(&game::Stall::coins),
        scene.find("far20/till").position().y, scene.find("s3").parent() == far);
  const auto spawned = scene.all<game::Stall>().within(wb::Sphere{{3, 0, 3}, 0.5}).first();
  count("spawned", spawned.is_spawned(), spawned.get(&game::Stall::coins));
  count("trees left", copies_near_the_start(scene, false));
}

void show_shared(const wb::World& world) {
  const auto dear = world.find("dear").as<game::Stall>();
  check(dear.status());
  say("cry", dear->cry.view());
  say("goods", dear.component<game::Stock>()->goods[3].view());
  count("prices", *dear.component("Stock")["prices"]["pear"].as_double(),
        *world.find("s9").component("Stock")["prices"]["pear"].as_double());
}

void show_land(const wb::World& world) {
  const wb::Level level = need(world.level("main"));
  count("ground", need(wb::ground_at(level, {20, 0, 12})).position.y);
  double heights = 0;
  std::size_t indices = 0;
  for (const wb::Object object : level.objects("wb.Terrain")) {
    const wb::Mesh mesh =
        need(wb::Mesh::view(world.resource(need(wb::Terrain::view(object)).mesh())));
    for (std::size_t index = 0; index < mesh.index_count(); ++index, ++indices) {
      heights += object.position().y + mesh.positions()[mesh.index(index)].y;
    }
  }
  count("mean height", heights / static_cast<double>(indices));
  for (const wb::Object object : level.objects("wb.StandIn")) {
    count("stand-in", need(wb::StandIn::view(object)).part_count());
  }
  const wb::Mesh pine = need(wb::Mesh::view(world.resource("pine.obj", wb::ResourceKind::mesh)));
  double top = 0;
  for (const wb::QuantizedPosition& steps : pine.quantized().positions) {
    top = std::max<double>(top, pine.grids().positions.at(steps).y);
  }
  count("pine", top);
}

void show_puppet(const wb::World& world) {
  const auto punch = world.find("punch").as<game::Puppet>();
  const wb::Mesh mesh = need(wb::Mesh::view(world.resource(punch->mesh)));
  const wb::Material felt =
      need(wb::Material::view(world.resource(mesh.submesh(0).material_resource)));
  say("material", felt.name());
  const wb::Skeleton bones = need(wb::Skeleton::view(world.resource(punch->bones)));
  const wb::Animation clip = need(wb::Animation::view(world.resource(punch->clip)));
  std::vector<wb::NodePose> pose(bones.node_count());
  check(wb::Status(bones.rest_pose(pose)));
  check(wb::Status(clip.sample_pose(0.5F, bones, pose)));
  count("puppet", felt.factors().roughness, mesh.joints().size(), bones.joint_count(),
        clip.duration(), pose[*bones.find_node("head")].translation.x);
}

void show_on_demand(wb::World& world) {
  const wb::Ticket stone = need(world.request_resource("stone", wb::ResourceKind::texture));
  const wb::Ticket wall = need(world.request_resource("wall", wb::ResourceKind::texture));
  check(world.settle());
  for (const char* name : {"stone", "wall"}) {
    const wb::Texture texture =
        need(wb::Texture::view(world.resource(name, wb::ResourceKind::texture)));
    count(name, texture.width(), texture.mip(0).bytes.size());
  }
  std::string word(4, ' ');
  check(need(world.read_in_pieces("tale")).read(17, std::as_writable_bytes(std::span(word))));
  say("tale", word);
}

void show_overlay(wb::Files& base) {
  wb::FolderFiles fair("mod_baked");
  wb::Files* const overlays[] = {&fair};
  std::vector<std::byte> memory(4 << 20);
  wb::OverlayFiles files;
  check(files.open(base, overlays, memory));
  const Game game(files);
  say("changed", *game.world.find("s1")["cry"].as_string());
  count("added and removed", *game.world.find("tent")["poles"].as_int(), !game.world.find("s2"));
}

void show_patched_pack() {
  wb::PackFiles files;
  check(files.open("game.wbp"));
  check(files.add_patch("patch.wbp"));
  count("patched", Game(files).world.find("s0").position().z);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 3) {
    return 2;
  }
  wb::FolderFiles files(argv[1]);
  Game game(files);
  std::vector<std::byte> objects(need(wb::Scene::required_bytes(game.world)).objects);
  wb::Scene scene = need(wb::Scene::open(game.world, objects));
  if (argc > 3) {
    play(game.world, scene, argv[2]);
  }
  std::vector<std::byte> save(need(wb::save_file_size(argv[2])));
  count("losses", need(scene.restore(need(wb::read_save_file(argv[2], save)))).loss_count);
  check(game.world.settle());
  show_live(scene);
  show_shared(game.world);
  show_land(game.world);
  show_puppet(game.world);
  show_on_demand(game.world);
  show_overlay(files);
  show_patched_pack();
}
