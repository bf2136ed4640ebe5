#include <cmath>

#include <gtest/gtest.h>

#include "tests/support/test_scene.hpp"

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

}  // namespace
}  // namespace worldbake::test
