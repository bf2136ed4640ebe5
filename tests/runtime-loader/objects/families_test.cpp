#include <cmath>

#include "tests/runtime-loader/objects/fixture.hpp"

namespace worldbake::test {
namespace {

constexpr std::string_view mirrored_houses = R"(world: w
types: {T: {}}
prefabs:
  house:
    type: T
    spawnable: true
    scale: [-2, 1, 1]
    children:
    - {id: wall, type: T, position: [1, 0, 0], rotation: [90, 90, 0],
       children: [{id: tip, type: T, position: [1, 2, 3], tags: [tip]}]}
objects:
- {id: model, prefab: house, position: [10, 0, 5], rotation: 60}
- {id: other, prefab: house}
)";

void expect_alike(const Entity& one, const Entity& other) {
  EXPECT_NEAR(one.position().x, other.position().x, 1e-5);
  EXPECT_NEAR(one.position().y, other.position().y, 1e-5);
  EXPECT_NEAR(one.position().z, other.position().z, 1e-5);
  const auto [x, y, z, w] = one.rotation();
  const Quat turn = other.rotation();
  EXPECT_NEAR(std::abs(x * turn.x + y * turn.y + z * turn.z + w * turn.w), 1, 1e-5);
  EXPECT_EQ(one.spawner().scale(), other.spawner().scale());
}

TEST(Families, ThatAreMirroredAndStretchedMoveAndSpawnAsTheyBake) {
  TestScene scene(mirrored_houses);
  const Entity model = scene->find("model");
  ASSERT_TRUE(scene->find("other").move_to(model.position(), model.rotation()));
  ASSERT_TRUE(scene->spawn("house", {.position = model.position(), .rotation = model.rotation()}));

  const Entity tip = scene->find("model/wall/tip");
  EXPECT_NEAR(tip.position().y, -3, 1e-5);
  EXPECT_EQ(scene->all().tagged("tip").count(), 3U);
  scene->all().tagged("tip").for_each([&](const Entity& each) { expect_alike(each, tip); });
}

class Caravan : public testing::Test {
 protected:
  void SetUp() override { scene.go_to(west); }

  Entity lamp() { return scene->all().tagged("lamp").first(); }

  static std::size_t child_count(const Entity& parent) {
    std::size_t count = 0;
    parent.for_each_child([&](const Entity& /*child*/) { ++count; });
    return count;
  }

  TestScene scene{arena_with(std::string(small_cells) + R"(objects:
  - id: cart
    type: Rock
    position: [50, 0, 50]
    children:
      - {id: seat, type: Rock, position: [0, 1, 0]}
      - {type: Rock, position: [1, 0, 0], children: [{type: Rock, position: [1, 0, 0], tags: [lamp]}]}
  - {id: rider, type: Orc, position: [53, 0, 50]})")};
};

TEST_F(Caravan, MovesTurnsAndIsDestroyedWholeThroughUnnamedParents) {
  const Entity cart = scene->find("cart");
  EXPECT_EQ(child_count(cart), 2U);
  EXPECT_EQ(lamp().parent().parent(), cart);
  ASSERT_TRUE(cart.move_to(east, {0, 1, 0, 0}));
  scene.go_to(east);
  EXPECT_NEAR(lamp().position().x, 348, 1e-5);

  scene.restore(scene.save());
  scene.go_to(east);
  EXPECT_NEAR(lamp().position().x, 348, 1e-5);
  ASSERT_TRUE(scene->find("cart").destroy());
  scene.go_to(west);
  EXPECT_EQ(scene->all().count(), 1U);
}

TEST_F(Caravan, CarriesWhatItAdoptsAndNotWhatHasLeftIt) {
  const Entity cart = scene->find("cart");
  ASSERT_TRUE(scene->find("rider").set_parent(cart) && scene->find("cart/seat").leave_parent());
  EXPECT_EQ(why(cart.set_parent(scene->find("rider"))), "out_of_range");
  EXPECT_EQ(why(lamp().leave_parent()), "not_saved");
  ASSERT_TRUE(cart.move_to(east));
  scene.restore(scene.save());

  scene.go_to(east);
  EXPECT_EQ(scene->find("rider").position().x, 353);
  EXPECT_EQ(scene->find("rider").parent().id(), id_of("main:cart"));
  ASSERT_TRUE(scene->find("cart").destroy());
  scene.go_to(west);
  EXPECT_EQ(why(scene->find("rider")), "destroyed");
  EXPECT_EQ(why(scene->find("cart/seat").parent()), "not_present");
  EXPECT_EQ(scene->find("cart/seat").position().x, 50);
}

}  // namespace
}  // namespace worldbake::test
