// Borrowing what is not loaded, and putting things back as they were baked.
#include "tests/runtime-loader/objects/fixture.hpp"

namespace worldbake::test {
namespace {

class Distant : public testing::Test {
 protected:
  void SetUp() override { scene.go_to(west); }

  static int gold_in(const Entity& chest) { return *chest.try_get(&game::Chest::gold); }

  TestScene scene{arena_with(std::string(small_cells) + R"(objects:
  - {id: cart, type: Rock, position: [50, 0, 50], children: [{id: box, type: Chest}]}
  - {type: Rock, position: [60, 0, 60], tags: [scenery]}
  - {id: hoard, type: Chest, position: [350, 0, 50], fields: {gold: 90}}
---
level: cave
objects: [{id: troll, type: Orc, dormant: true}])")};
};

TEST_F(Distant, ObjectsCanBeBorrowedAndChangedWithoutJoiningTheScene) {
  const Entity hoard = scene->borrow("hoard");
  EXPECT_EQ(gold_in(hoard), 90);
  ASSERT_TRUE(hoard.set(&game::Chest::gold, 1) && scene->borrow("cave:troll").wake());
  EXPECT_EQ(scene->all<game::Chest>().count(), 1U);
  EXPECT_EQ(why(scene->find("hoard")), "not_loaded");
  EXPECT_EQ(why(scene->borrow("nobody")), "not_present");

  scene.go_to(east);
  EXPECT_FALSE(hoard);
  EXPECT_EQ(gold_in(scene->find("hoard")), 1);
  ASSERT_TRUE(scene.world().load_level("cave"));
  EXPECT_EQ(scene->all<game::Orc>().count(), 1U);
}

TEST_F(Distant, ObjectsCanBeSummonedOrDestroyed) {
  ASSERT_TRUE(scene->borrow("hoard").move_to(west) && scene->borrow("cave:troll").destroy());
  scene.go_to(west);
  EXPECT_EQ(gold_in(scene->find("hoard")), 90);
  EXPECT_EQ(why(scene->borrow("cave:troll")), "destroyed");
}

TEST_F(Distant, ChildrenAreBorrowedWhereTheirParentsHaveTakenThem) {
  ASSERT_TRUE(scene->find("cart").move_to({950, 0, 50}));
  scene.go_to(east);
  EXPECT_EQ(scene->borrow("cart/box").position().x, 950);
}

TEST_F(Distant, AnObjectThatIsPutToSleepStaysSoThroughASave) {
  ASSERT_TRUE(scene->find("cart/box").sleep());
  scene.restore(scene.save());
  EXPECT_EQ(scene->all<game::Chest>().count(), 0U);
  ASSERT_TRUE(scene->find("cart/box").wake());
  EXPECT_EQ(scene->all<game::Chest>().count(), 1U);
}

TEST_F(Distant, AResetFamilyIsAsBakedWhetherOrNotItIsLoaded) {
  const SaveBytes untouched = scene.save();
  for (const Position& from : {west, east}) {
    ASSERT_TRUE(scene->find("cart/box").set(&game::Chest::gold, 0));
    ASSERT_TRUE(scene->find("cart").move_to(east) && scene->find("cart").destroy());
    scene.go_to(from);
    EXPECT_EQ(why(scene->reset(id_of("main:cart/box"))), "destroyed");
    ASSERT_TRUE(scene->reset(id_of("main:cart")));
    scene.go_to(west);
    EXPECT_EQ(gold_in(scene->find("cart/box")), 5);
    EXPECT_EQ(scene.save(), untouched);
  }
  EXPECT_EQ(why(scene->reset(id_of("main:nobody"))), "not_present");
}

TEST_F(Distant, AResetChunkGetsItsSceneryBackAndLeavesOtherChunksAlone) {
  ASSERT_TRUE(scene->all().tagged("scenery").first().destroy());
  ASSERT_TRUE(scene->find("cart").move_to_level("cave", {}) && scene->borrow("hoard").destroy());
  ASSERT_TRUE(scene->reset_chunk("main_0_0"));
  EXPECT_EQ(scene->all().count(), 3U);
  EXPECT_EQ(scene->find("cart").level_name(), "main");
  EXPECT_EQ(why(scene->borrow("hoard")), "destroyed");

  ASSERT_TRUE(scene->reset_chunk("main:main_3_0"));
  EXPECT_TRUE(scene->borrow("hoard"));
  EXPECT_EQ(why(scene->reset_chunk("main_9_9")), "unknown_chunk");
  EXPECT_EQ(why(scene->reset_chunk("moon:main")), "unknown_level");
}

}  // namespace
}  // namespace worldbake::test
