// What the state store holds by default, and how a game gives it more.
#include <fmt/format.h>

#include "tests/runtime-loader/objects/fixture.hpp"

namespace worldbake::test {
namespace {

constexpr int tree_count = 6000;

std::string forest(int trees = tree_count) {
  std::string objects = "objects:\n  - {id: chest, type: Chest}\n";
  for (int number = 0; number < trees; ++number) {
    objects += fmt::format("  - {{id: t{}, type: Rock}}\n", number);
  }
  return arena_with(objects);
}

TEST(TheDefaultStore, LetsEveryNamedObjectBeDestroyedAndAPatchRemoveThemAll) {
  TestScene scene(forest());
  scene->all<game::Rock>().for_each([](const Entity& tree) { require(tree.destroy()); });
  ASSERT_TRUE(scene->find("chest").set(&game::Chest::gold, 0));
  const SaveBytes save = scene.save();

  scene.rebake(replaced(forest(0), "enums:", "settings: {state_size: 1KiB}\nenums:"));
  EXPECT_THAT(scene.restore(save), testing::IsEmpty());
  EXPECT_EQ(*scene->find("chest").try_get(&game::Chest::gold), 0);
}

TEST(TheDefaultStore, KeepsRoomForSavedFieldsWhenMovesHaveFilledTheRest) {
  TestScene scene(replaced(forest(), "enums:", "settings: {max_spawned: 0}\nenums:"));
  Status status;
  int moved = 0;
  while (moved < tree_count &&
         (status = scene->find(fmt::format("t{}", moved)).move_to({1, 0, 0}))) {
    ++moved;
  }
  EXPECT_GE(moved, 4096);
  EXPECT_STREQ(status.subject(), "settings.state_size");
  EXPECT_TRUE(scene->find("chest").set(&game::Chest::label, "still room"));
  EXPECT_TRUE(scene->find(fmt::format("t{}", moved)).destroy());
}

TEST(TheStore, MovesToALargerBufferInPlay) {
  std::vector<std::byte> larger(1 << 16);
  TestScene scene(replaced(forest(20), "enums:", "settings: {state_size: 1KiB}\nenums:"));
  const Entity chest = scene->find("chest");
  ASSERT_TRUE(chest.set(&game::Chest::label, "mine"));
  const auto move_all = [&] {
    std::size_t count = 0;
    scene->all<game::Rock>().for_each([&](auto tree) { count += tree.move_to(east) ? 1U : 0U; });
    return count;
  };
  EXPECT_LT(move_all(), 20U);

  EXPECT_EQ(why(scene->move_state(std::span(larger).first(512))), "out_of_memory");
  ASSERT_TRUE(scene->move_state(std::span(larger).subspan(1)));
  EXPECT_EQ(move_all(), 20U);
  EXPECT_EQ(*chest.try_get(&game::Chest::label), "mine");
}

/// Keeps its gold for itself until it is asked.
struct Miser {
  explicit Miser(const Live<game::Chest>& chest)
      : self(chest), gold(chest.get(&game::Chest::gold)) {}

  void before_save() const { require(self.set(&game::Chest::gold, gold)); }

  Live<game::Chest> self;
  int gold;
};

TEST(AClass, WritesItsStateBackBeforeASave) {
  constexpr Class classes[] = {class_for<game::Chest, Miser>()};
  TestScene scene(forest(0), {classes});
  ASSERT_TRUE(scene->update(0));
  scene->find("chest").instance<Miser>()->gold = 77;
  scene.restore(scene.save());
  ASSERT_TRUE(scene->update(0));
  EXPECT_EQ(scene->find("chest").instance<Miser>()->gold, 77);
}

}  // namespace
}  // namespace worldbake::test
