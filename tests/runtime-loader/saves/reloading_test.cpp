#include <fmt/format.h>

#include "tests/runtime-loader/objects/fixture.hpp"
#include "tests/support/allocation_counter.hpp"
#include "worldbake/worker_thread.hpp"

namespace worldbake::test {
namespace {

std::string source() {
  return arena_with(R"(settings: {sources: 2}
layers:
  main: {cell_size: 100, load_distance: 1, unload_margin: 1}
  night: {enabled: false}
objects:
  - {id: chest, type: Chest, position: [50, 0, 50], fields: {maker: Ann}}
  - {id: orc, type: Orc, position: [350, 0, 50], fields: {speed: 2}}
  - {id: held, type: Rock, position: [750, 0, 50]}
  - {id: owl, type: Creature, layer: night}
---
level: lift
airlock: true
objects: [{id: button, type: Rock}])");
}

struct Walker {
  explicit Walker(const Live<game::Creature>& self) : speed(self.get(&game::Creature::speed)) {}
  float speed;
};

/// A game that runs while its world is baked again. Its buffers have a little to spare.
class Reloading : public testing::TestWithParam<bool> {
 protected:
  void SetUp() override {
    sources.bake();
    buffer.resize(*required_bytes(sources.files()) + 4096);
    world.emplace(
        std::move(*World::open(sources.files(), buffer, {GetParam() ? &worker : nullptr})));
    ASSERT_TRUE(world->load_level("lift") && world->load_level("main") &&
                world->set_layer("night", true));
    world->set_source(0, west);
    ASSERT_TRUE(world->hold_chunk(1, "main_7_0") && world->settle());
  }

  void open_scene() {
    const SceneBytes sizes = *Scene::required_bytes(*world, {classes});
    objects.resize(sizes.objects + 4096);
    instances.resize(sizes.classes + 4096);
    scene.emplace(std::move(*Scene::open(*world, objects, instances, {classes})));
  }

  void rebake(std::string_view from, std::string_view to) {
    sources.folder().write("world.yaml", replaced(source(), from, to));
    sources.bake();
  }

  TestWorld sources{source()};
  std::vector<std::byte> buffer;
  std::vector<std::byte> objects;
  std::vector<std::byte> instances;
  std::vector<std::byte> scratch = std::vector<std::byte>(64 * 1024);
  Class classes[1] = {class_for<game::Creature, Walker>()};
  WorkerThread worker;
  std::optional<World> world;
  std::optional<Scene> scene;
};

TEST_P(Reloading, KeepsLevelsSourcesAndLayersAndTellsTheListener) {
  int loaded = 0;
  int unloaded = 0;
  const auto listener = [&](const ChunkEvent& event) {
    ++(event.kind == ChunkEvent::Kind::loaded ? loaded : unloaded);
  };
  ASSERT_TRUE(world->settle(listener));
  EXPECT_FALSE(world->look_for_new_bake());
  rebake("maker: Ann}}", "maker: Bob}}\n  - {id: new, type: Rock, position: [-50, 0, 0]}");
  EXPECT_FALSE(world->has_new_bake());

  const AllocationCounter allocations;
  const bool is_taken_up = world->look_for_new_bake() && world->reload(scratch, listener);
  EXPECT_EQ(allocations.count(), 0U);
  ASSERT_TRUE(is_taken_up);
  EXPECT_FALSE(world->look_for_new_bake());
  EXPECT_EQ(world->find("chest")["maker"].as_string(), "Bob");
  EXPECT_TRUE(world->find("owl") && world->find("held") && world->find("button"));
  EXPECT_EQ(std::pair(loaded, unloaded), std::pair(8, 4));
}

TEST_P(Reloading, AChunkFileThatHasGoneMakesTheWorldLookAtTheManifest) {
  rebake("speed: 2", "speed: 3");
  world->set_source(0, east);
  EXPECT_EQ(why(world->settle()), "file_missing");
  ASSERT_TRUE(world->has_new_bake());
  ASSERT_TRUE(world->reload(scratch));
  EXPECT_EQ(world->find("orc")["speed"].as_double(), 3);
}

TEST_P(Reloading, ABakeThatCannotBeTakenUpIsRefusedOnceAndChangesNothing) {
  const Object chest = world->find("chest");
  rebake("maker: Ann", "maker: " + std::string(100'000, 'x'));
  ASSERT_TRUE(world->look_for_new_bake());
  EXPECT_STREQ(world->reload(scratch).subject(), "the world's buffer");
  EXPECT_FALSE(world->look_for_new_bake());

  rebake("Ann", "Bob");
  EXPECT_TRUE(world->look_for_new_bake());
  EXPECT_EQ(why(world->reload(std::span(scratch).first(100))), "out_of_memory");
  std::string manifest = sources.folder().read("baked/manifest.wbm");
  manifest.back() ^= 1;
  sources.folder().write("baked/manifest.wbm", manifest);
  EXPECT_EQ(why(world->reload(scratch)), "damaged");
  EXPECT_EQ(chest["maker"].as_string(), "Ann");
}

TEST(ReloadingLimit, KeepsSoManySwitchedLayersAndRefusesMore) {
  constexpr int limit = 1024;
  std::string layers = "layers:\n";
  std::string objects = "objects:\n";
  for (int index = 0; index <= limit; ++index) {
    layers += fmt::format("  l{}: {{enabled: false}}\n", index);
    objects += fmt::format("  - {{id: o{0}, type: Rock, layer: l{0}}}\n", index);
  }
  TestWorld sources(arena_with(layers + objects));
  sources.bake();
  std::vector<std::byte> buffer(*required_bytes(sources.files()));
  std::vector<std::byte> scratch(64 * 1024);
  World world = std::move(*World::open(sources.files(), buffer));
  ASSERT_TRUE(world.load_level("main"));
  for (int index = 0; index <= limit; ++index) {
    ASSERT_TRUE(world.set_layer(fmt::format("l{}", index), true));
  }
  EXPECT_STREQ(world.reload(scratch).subject(), "over 1,024 switched layers");

  ASSERT_TRUE(world.set_layer("l0", false) && world.reload(scratch) && world.settle());
  EXPECT_EQ(world.objects().count(), std::size_t{limit});
  EXPECT_FALSE(world.find("o0"));
}

TEST_P(Reloading, ALevelThatHasGoneIsNamedAndTheRestGoesOn) {
  rebake("level: lift", "level: hoist");
  EXPECT_EQ(why(world->reload(scratch)), "unknown_level");
  EXPECT_TRUE(world->find("chest") && world->load_level("hoist"));
}

TEST_P(Reloading, WithItsLevelFilesMissingItLoadsNothingUntilTheyAreBack) {
  open_scene();
  ASSERT_TRUE(scene->find("chest")["gold"].set(9));
  for (const auto& file : std::filesystem::directory_iterator(sources.baked())) {
    if (file.path().extension() == ".wbl") {
      std::filesystem::remove(file);
    }
  }
  EXPECT_EQ(why(scene->reload(scratch)), "file_missing");
  EXPECT_TRUE(world->objects().empty() && scene->update(1));

  sources.bake();
  world->retry();
  ASSERT_TRUE(world->settle());
  EXPECT_EQ(scene->find("chest")["gold"].value().as_int(), 9);
  EXPECT_TRUE(scene->find("owl"));
}

TEST_P(Reloading, ASceneKeepsItsStateAndMakesItsInstancesAnew) {
  open_scene();
  const auto chest = scene->find("chest").as<game::Chest>();
  const Id arrow = scene->spawn("arrow", {{1, 2, 3}})->id();
  ASSERT_TRUE(chest["gold"].set(9) && chest["weight"].set(500) && scene->find("held").destroy());
  scene->clock().scale = 2;
  rebake("speed: {type: f32, default: 1}", "speed: {type: f32, default: 7}");
  EXPECT_EQ(why(world->reload(scratch)), "busy");

  const AllocationCounter allocations;
  const bool is_taken_up = scene->reload(scratch) && scene->update(1);
  EXPECT_EQ(allocations.count(), 0U);
  ASSERT_TRUE(is_taken_up);
  EXPECT_FALSE(chest || scene->find(chest.handle()));
  EXPECT_EQ(chest.get(&game::Chest::gold), 5) << "a stale object reads as the defaults";
  EXPECT_EQ(scene->find("chest")["gold"].value().as_int(), 9);
  EXPECT_EQ(scene->find(arrow).position(), (Position{1, 2, 3}));
  EXPECT_EQ(why(scene->find("held")), "destroyed");
  EXPECT_EQ(scene->find("owl").instance<Walker>()->speed, 7);
  EXPECT_EQ(scene->clock().seconds, 2);

  rebake("max: 1000", "max: 100");
  std::string lost;
  ASSERT_TRUE(scene->reload(scratch, {}, [&](const Loss& loss) { lost += loss.field; }));
  EXPECT_EQ(lost, "weight");
}

TEST_P(Reloading, ABakeThatDoesNotSuitASceneIsRefusedAndChangesNothing) {
  open_scene();
  const Entity arrow = *scene->spawn("arrow");
  const char* const cases[][3] = {
      {"speed: {type: f32, default: 1}", "speed: {type: f64, default: 1}", "Creature"},
      {"sources: 2", "sources: 2, max_spawned: 2000", "the buffer for objects"},
      {"sources: 2", "sources: 2, state_size: 0", "settings.state_size"},
  };
  for (const auto& [from, to, subject] : cases) {
    rebake(from, to);
    EXPECT_STREQ(scene->reload(scratch).subject(), subject);
    EXPECT_TRUE(arrow && scene->find("chest"));
  }
}

std::string name_of_mode(const testing::TestParamInfo<bool>& each) {
  return each.param ? "worker_thread" : "inline";
}

INSTANTIATE_TEST_SUITE_P(Jobs, Reloading, testing::Bool(), name_of_mode);

TEST(AListener, CannotRequestALevelOfTheBakeThatIsGoing) {
  TestWorld sources("world: w\ntypes: {T: {}}\nobjects: [{type: T}]\n---\nlevel: b\nobjects: []");
  World& world = sources.load();
  std::vector<std::byte> scratch(1 << 16);
  std::string answer;
  world.update([](const ChunkEvent& /*arrival*/) {});
  ASSERT_TRUE(world.reload(scratch, [&](const ChunkEvent& event) {
    answer = event.kind == ChunkEvent::Kind::unloading ? why(world.request_level("b")) : answer;
  }));
  EXPECT_EQ(answer, "busy");
  EXPECT_TRUE(world.level("main"));
}

}  // namespace
}  // namespace worldbake::test
