#include <nlohmann/json.hpp>

#include "tests/runtime-loader/objects/fixture.hpp"
#include "tests/support/program.hpp"

namespace worldbake::test {
namespace {

constexpr Quat quarter_turn{0, 0.70710678F, 0, 0.70710678F};

std::string two_cells() {
  return arena_with(std::string(small_cells) + R"(objects:
  - {id: west_orc, type: Orc, position: [50, 0, 50]}
  - {id: east_orc, type: Orc, position: [350, 0, 50]}
---
level: resident
objects: [{id: player, type: Creature, fields: {friend: "main:west_orc"}}]
---
level: cave
objects: [{type: Chest, fields: {drops: cave_arrow}}]
prefabs: {cave_arrow: {type: Arrow}})");
}

Live<game::Creature> friend_of(const Entity& entity) {
  return entity.resolve(entity.as<game::Creature>().get(&game::Creature::friend_));
}

TEST(Handles, ToAnUnloadedObjectNeverFindWhatTakesItsSlot) {
  TestScene scene(two_cells());
  scene.go_to(west);
  const Live<game::Orc> orc = scene->find("west_orc").as<game::Orc>();
  EXPECT_EQ(scene->find(orc.handle()), orc);

  scene.go_to(east);
  ASSERT_EQ(scene->find("east_orc").handle().index, orc.handle().index);
  EXPECT_EQ(why(scene->find(orc.handle())), "stale_handle");
  EXPECT_EQ(why(friend_of(scene->find("player"))), "not_loaded");
  EXPECT_FALSE(orc || orc.id() || orc.spawner() || orc.try_get(&game::Health::hp));
  EXPECT_EQ(why(orc.set(&game::Orc::mood, game::Mood::angry)), "stale_handle");
  EXPECT_EQ(why(orc.destroy()), "stale_handle");
  EXPECT_EQ(orc.get(&game::Orc::speed), 1);

  scene.go_to(west);
  EXPECT_FALSE(orc);
  EXPECT_EQ(friend_of(scene->find("player")).id(), id_of("main:west_orc"));
}

TEST(Handles, ThatWereNeverGivenOutFindNothing) {
  TestScene scene(two_cells());
  for (const Handle handle : {Handle(), Handle{0, 1}, Handle{1'000'000, 1}}) {
    EXPECT_FALSE(scene->find(handle));
  }
}

TEST(Handles, ToADestroyedObjectNeverFindALaterOne) {
  TestScene scene(arena_with("settings: {max_spawned: 1}"));
  const Entity first = *scene->spawn("arrow");
  const Id id = first.id();
  EXPECT_STREQ(scene->spawn("arrow").status().subject(), "settings.max_spawned");
  ASSERT_TRUE(first.destroy());
  const Entity second = *scene->spawn("arrow");
  EXPECT_FALSE(first || scene->find(first.handle()));
  EXPECT_NE(second.id(), id);
  EXPECT_EQ(why(scene->find(id)), "destroyed");
}

TEST(Refs, TellNotLoadedFromDestroyed) {
  TestScene scene(two_cells());
  const Entity player = scene->find("player");
  EXPECT_EQ(why(friend_of(player)), "not_loaded");
  scene.go_to(west);
  ASSERT_TRUE(friend_of(player).destroy());
  EXPECT_EQ(why(friend_of(player)), "destroyed");
  EXPECT_EQ(why(scene->find(scene.world().find("west_orc"))), "destroyed");
  scene.go_to(east);
  EXPECT_EQ(why(friend_of(player)), "destroyed");

  ASSERT_TRUE(
      player.set(&game::Creature::friend_, scene->spawn("grunt", {east})->as<game::Orc>().ref()));
  EXPECT_TRUE(friend_of(player).is_spawned());
  ASSERT_TRUE(scene.world().load_level("cave"));
  EXPECT_EQ(why(friend_of(player)), "not_loaded");
  ASSERT_TRUE(scene.world().load_level("main"));
  EXPECT_TRUE(friend_of(player));
}

TEST(Refs, ResolvedAcrossABorderEachFrameLoadEachChunkOnce) {
  TestScene scene(arena_with(R"(layers: {main: {cell_size: 100, load_distance: 0, unload_margin: 5}}
objects:
  - {id: left, type: Orc, position: [90, 0, 50], fields: {friend: right}}
  - {id: right, type: Orc, position: [110, 0, 50], fields: {friend: left}})"));
  scene.go_to({99, 0, 50});
  const Entity left = scene->find("left");
  scene.go_to({101, 0, 50});
  const Entity right = friend_of(left);
  for (int step = 0; step < 1000; ++step) {
    scene.go_to({step % 2 == 0 ? 99.0 : 101.0, 0, 50});
    ASSERT_TRUE(right && friend_of(left) == right && friend_of(right) == left);
  }
}

TEST(Spawning, MakesAPrefabsChildrenAndPointsTheirRefsAtEachOther) {
  TestScene scene(two_cells());
  const Entity one = *scene->spawn("patrol", {{10, 0, 0}, quarter_turn});
  const Entity other = *scene->spawn("patrol");
  const Entity dog = friend_of(one);
  EXPECT_TRUE(dog.parent() == one && friend_of(dog) == one);
  EXPECT_EQ(friend_of(friend_of(other)), other);
  EXPECT_NEAR(dog.position().x, 10, 1e-6);
  EXPECT_NEAR(dog.position().z, -2, 1e-6);
  EXPECT_EQ(scene->usage().spawned.used, 8U);

  ASSERT_TRUE(dog.destroy());
  EXPECT_EQ(why(friend_of(one)), "destroyed");
  ASSERT_TRUE(one.destroy());
  EXPECT_EQ(scene->usage().spawned.used, 4U);
}

TEST(Spawning, NeedsALoadedPrefabAndASoundPlace) {
  TestScene scene(two_cells());
  EXPECT_STREQ(scene->spawn("cave_arrow").status().subject(), "cave_arrow");
  EXPECT_EQ(why(scene->spawn(Id())), "not_loaded");
  EXPECT_EQ(why(scene->spawn("arrow", {.level = "cave"})), "not_loaded");
  EXPECT_EQ(why(scene->spawn("arrow", {{std::nan(""), 0, 0}})), "out_of_range");
  EXPECT_EQ(why(scene->spawn("arrow", {{}, Quat{0, 0, 0, 0}})), "out_of_range");
  const Entity kept = *scene->spawn("arrow", {.level = "resident"});
  EXPECT_EQ(scene->spawn("arrow")->level_name(), "main");

  ASSERT_TRUE(scene.world().load_level("cave"));
  const auto chest = scene->all<game::Chest>().first();
  EXPECT_EQ(scene->spawn(*chest.get(&game::Chest::drops))->level_name(), "cave");
  EXPECT_EQ(why(scene->spawn("cave_arrow", {.level = "resident"})), "not_loaded");
  EXPECT_EQ(scene->all<game::Arrow>().count(), 2U);
  EXPECT_EQ(scene->all<game::Arrow>().in_level("resident").first(), kept);
}

TEST(Ownership, ASpawnedObjectGoesWithItsLastOwner) {
  TestScene scene(two_cells());
  Shared<> first(*scene->spawn("arrow"));
  const Entity arrow = first.entity();
  Shared<> second = first;
  Shared<> third = std::move(first);
  third.reset();
  EXPECT_TRUE(arrow);
  second = Shared<>(scene->find("player"));
  EXPECT_FALSE(arrow);
  second.reset();
  EXPECT_TRUE(scene->find("player")) << "a baked object is never owned";
}

struct Archer {
  explicit Archer(const Entity& self) : arrow(*self.scene().spawn("arrow")) {}
  Shared<> arrow;
};

TEST(Ownership, WhatAClassOwnsIsNotDoubledByLoadsOrSaves) {
  const Class classes[] = {class_for<game::Orc, Archer>()};
  TestScene scene(arena_with("objects: [{id: orc, type: Orc}]"), {classes});
  ASSERT_TRUE(scene->spawn("grunt"));
  for (int round = 0; round < 3; ++round) {
    ASSERT_TRUE(scene->update(1));
    scene.restore(scene.save());
    ASSERT_TRUE(scene->update(1) && scene.world().load_level("main") && scene->update(1));
    EXPECT_EQ(scene->all<game::Arrow>().count(), 2U);
  }
}

TEST(Families, FollowTheirParentWhenItMovesOrIsDestroyed) {
  TestScene scene(arena_with(R"(objects:
  - id: cart
    type: Rock
    position: [10, 0, 0]
    children: [{id: crate, type: Chest, position: [1, 0, 0]}, {type: Arrow, position: [0, 0, 1]}])"));
  ASSERT_TRUE(scene->find("cart/crate").move_to({12, 0, 0}));
  ASSERT_TRUE(scene->find("cart").move_to({0, 5, 0}, quarter_turn));
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(scene->all<game::Chest>().within(Sphere{{0, 5, -2}, 0.001}).count(), 1U);
    const auto scenery = scene->all<game::Arrow>().within(Sphere{{1, 5, 0}, 0.001}).first();
    EXPECT_NEAR(scenery.rotation().y, quarter_turn.y, 1e-6);
    ASSERT_TRUE(scene.world().load_level("main"));
  }
  ASSERT_TRUE(scene->find("cart").destroy());
  scene.world().unload_level();
  EXPECT_EQ(why(scene->find("main:cart/crate")), "destroyed");
  ASSERT_TRUE(scene.world().load_level("main"));
  EXPECT_EQ(scene->all().count(), 0U);
}

TEST(Budget, ReportsTheSizeOfTheFirstBufferAndCountsIt) {
  TestScene scene(two_cells());
  const Outcome outcome = run_worldbake(scene.sources().baked(), {"budget", ".", "--json"});
  const auto budget = nlohmann::json::parse(outcome.output);
  const std::size_t objects_bytes = Scene::required_bytes(scene.world())->objects;
  EXPECT_EQ(budget["objects_bytes"], objects_bytes);

  const auto messages_with = [&](std::size_t size) {
    const std::string settings = "settings: {budget: " + std::to_string(size) + "}\nenums:";
    return TestWorld(replaced(two_cells(), "enums:", settings)).messages();
  };
  const std::size_t sum = objects_bytes + budget["peak_bytes"].get<std::size_t>();
  EXPECT_THAT(messages_with(sum), testing::IsEmpty());
  EXPECT_THAT(messages_with(sum - 1), testing::Contains(testing::HasSubstr("budget")));
}

}  // namespace
}  // namespace worldbake::test
