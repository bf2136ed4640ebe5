// Pages that take shared values as they load.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "tests/support/allocation_counter.hpp"
#include "tests/support/prefab_world.hpp"
#include "tests/support/test_scene.hpp"

namespace worldbake::test {
namespace {

TEST(AssembledPages, LoadWithNoHeapInTheBufferThatTheBakeAsksFor) {
  TestWorld sources(prefab_world("share_values: true, page_size: 4KiB", 2, 60));
  const baker::BakeResult baked = sources.try_bake();
  std::vector<std::byte> buffer(*required_bytes(sources.files()));
  ASSERT_EQ(buffer.size(), baked.totals.peak_bytes);
  const AllocationCounter loading;
  Result<World> world = World::open(sources.files(), buffer);
  ASSERT_TRUE(world && world->load_level("main"));
  ASSERT_TRUE(world->set_source(0, {15, 0, 5}) == Code::ok && world->settle());
  EXPECT_EQ(loading.count(), 0U);
  for (int prefab = 0; prefab < 60; prefab += 4) {
    const Object object = world->find(fmt::format("o1_{}", prefab));
    EXPECT_EQ(object["grid"].at(0).at(0).as_int(), prefab);
    EXPECT_EQ(object.component("Stock")["count"].as_int(), prefab % 5 == 3 ? -1 : prefab);
  }
}

TEST(AssembledPages, ServeASceneThatBorrowsFromAChunkThatIsNotLoaded) {
  TestScene scene(prefab_world("share_values: true", 4));
  scene.go_to({1, 0, 1});
  EXPECT_EQ(scene.world().find("o0_6").component("Stock")["owner"].as_id(), id_of("main:o0_6/lid"));
  ASSERT_FALSE(scene.world().find("o3_2"));
  const Entity far = scene->borrow("o3_2");
  ASSERT_TRUE(far);
  EXPECT_EQ(far.spawner().component("Node")["under"].at(0)["under"].at(0)["word"].as_string(),
            "deep");
}

}  // namespace
}  // namespace worldbake::test
