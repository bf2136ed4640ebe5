// Which level a scene takes a game to mean, and what it refuses or reports in place of guessing.
#include "tests/runtime-loader/objects/fixture.hpp"

namespace worldbake::test {
namespace {

class Levels : public testing::Test {
 protected:
  std::size_t count_at_origin() { return scene->all().within(Sphere{{}, 1}).count(); }

  TestScene scene{arena_with(R"(objects: [{type: Rock}]
---
level: resident
objects: [{id: player, type: Creature}]
---
level: lift
airlock: true
objects: [{type: Rock}, {type: Rock}]
---
level: cave
layers: {night: {enabled: false}}
objects: [{id: bat, type: Rock, layer: night}])")};
  World& world = scene.world();
};

TEST_F(Levels, TheAirLockIsActiveFromARequestUntilItIsUnloaded) {
  ASSERT_TRUE(world.load_level("lift"));
  EXPECT_EQ(scene->active_level(), "main");
  EXPECT_EQ(count_at_origin(), 2U);

  ASSERT_TRUE(world.request_level("cave"));
  for (int frame = 0; frame < 2; ++frame) {
    EXPECT_EQ(scene->active_level(), "lift");
    EXPECT_EQ(count_at_origin(), 3U);
    EXPECT_EQ(scene->spawn("arrow", {{9, 0, 0}})->level_name(), "lift");
    world.update();
  }
  world.unload_airlock();
  EXPECT_EQ(scene->active_level(), "cave");
}

TEST_F(Levels, TheAirLockIsActiveIfItIsLoadedJustAfterTheRequest) {
  ASSERT_TRUE(world.request_level("cave") && world.load_level("lift") && world.settle());
  EXPECT_EQ(scene->active_level(), "lift");
}

TEST_F(Levels, TheGameCanChooseTheActiveOne) {
  EXPECT_EQ(why(scene->set_active_level("lift")), "not_loaded");
  EXPECT_EQ(why(scene->set_active_level("moon")), "unknown_level");
  ASSERT_TRUE(world.load_level("lift") && scene->set_active_level("lift"));
  EXPECT_EQ(count_at_origin(), 3U);
  EXPECT_EQ(scene->all().in_level("main").within(Sphere{{}, 1}).count(), 1U);
  ASSERT_TRUE(scene->set_active_level(""));
  EXPECT_EQ(scene->active_level(), "main");
}

TEST_F(Levels, ALayerThatIsSwitchedAfterARequestIsThatOfTheLevelToCome) {
  ASSERT_TRUE(world.request_level("cave") && world.set_layer("night", true));
  EXPECT_EQ(why(world.set_layer("dusk", true)), "unknown_layer");
  ASSERT_TRUE(world.settle());
  EXPECT_TRUE(scene->find("bat"));
}

TEST_F(Levels, CannotLoadOrUnloadDuringAQuery) {
  const auto rocks = scene->all<game::Rock>();
  rocks.for_each([&](const Entity& /*rock*/) {
    EXPECT_EQ(why(world.load_level("cave")), "busy");
    EXPECT_EQ(why(world.settle()), "busy");
    EXPECT_EQ(world.update(), Code::busy);
    EXPECT_EQ(world.unload_level(), Code::busy);
    EXPECT_EQ(why(scene->reset_chunk("main")), "busy");
  });
  EXPECT_EQ(rocks.count(), 1U);
}

TEST(MisspeltQueries, NameATypeOrComponentThatTheWorldLacks) {
  TestScene scene(arena_with(""));
  EXPECT_EQ(why(scene->all("Ork")), "unknown_type");
  EXPECT_STREQ(scene->all("Orc").with("Helth").status().subject(), "Helth");
  EXPECT_TRUE(scene->all("Orc").with("Health").status());
}

std::string with_changed_arrows() {
  return replaced(arena_with("objects: [{type: Arrow}]"), "speed: {type: f32, default: 10}",
                  "speed: {type: f64, default: 10}");
}

TEST(ChangedLayouts, AreReportedOnceByTheNextUpdateOrSettle) {
  TestScene scene(with_changed_arrows());
  EXPECT_TRUE(scene->update(0));
  EXPECT_EQ(scene->all<game::Arrow>().count(), 0U);
  const Status status = scene->update(0);
  EXPECT_EQ(why(status), "layout_mismatch");
  EXPECT_STREQ(status.subject(), "Arrow");
  EXPECT_TRUE(scene->update(0));

  EXPECT_EQ(scene.world().objects<game::Arrow>().count(), 0U);
  EXPECT_EQ(why(scene.world().settle()), "layout_mismatch");
}

TEST(ChangedLayouts, FailTheOpeningOfAWorldThatIsGivenTheHeadersTypes) {
  TestWorld sources(with_changed_arrows());
  sources.bake();
  std::vector<std::byte> buffer(*required_bytes(sources.files()));
  const Status status = World::open(sources.files(), buffer, {.types = game::arena_types}).status();
  EXPECT_EQ(why(status), "layout_mismatch");
  EXPECT_STREQ(status.subject(), "Arrow");
}

TEST(RenamedTypes, StillReadThroughAnOldHeader) {
  std::string source = arena_with("objects: [{id: o, type: Goblin, fields: {aim: {yaw: 2}}}]");
  source = replaced(source, "  Orc:\n", "  Goblin:\n    was: Orc\n");
  source = replaced(replaced(source, "Aim: {", "Gaze: {was: Aim, "), "type: Aim", "type: Gaze");
  TestScene scene(source, {}, {.types = game::arena_types});
  EXPECT_EQ(scene->all<game::Orc>().first().get(&game::Orc::aim).yaw, 2);
  EXPECT_TRUE(scene->update(0));
}

}  // namespace
}  // namespace worldbake::test
