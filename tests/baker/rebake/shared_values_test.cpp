// `Checkout::bake` compares each of these rebakes with a clean one.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "tests/baker/rebake/checkout.hpp"
#include "tests/support/prefab_world.hpp"
#include "tests/support/test_scene.hpp"

namespace worldbake::test {
namespace {

class RebakesWithSharedValues : public testing::Test, protected Checkout {
 protected:
  void write_cell(int cell, int prefab_count) const {
    write(fmt::format("world/cells/{}.yaml", cell), cell_of_prefabs(cell, prefab_count));
  }
};

TEST_F(RebakesWithSharedValues, BuildOnlyTheChunksThatAnEditConcerns) {
  const std::string root = "include: cells/*\n" + prefab_library("share_values: true", 20);
  write("world/world.yaml", root);
  write_cell(0, 12);
  write_cell(1, 4);
  ASSERT_FALSE(bake().report.failed);
  write_cell(1, 20);
  EXPECT_EQ(bake().totals.objects_made, 30U);
  write("world/world.yaml", replaced(root, "count: 19,", "count: 91,"));
  EXPECT_EQ(work_of_a_bake().at(1), 1);
  write_cell(1, 2);
  EXPECT_EQ(bake().totals.objects_made, 3U);
}

// The order of a chunk's ids depends on which components have saved fields, and its layouts do not.
TEST_F(RebakesWithSharedValues, NoticeThatAFieldIsNowSaved) {
  const std::string world = prefab_world("share_values: true", 1);
  write("world/world.yaml", world);
  ASSERT_FALSE(bake().report.failed);
  write("world/world.yaml", replaced(world, "count: i32", "count: {type: i32, saved: true}"));
  EXPECT_FALSE(bake().report.failed);
}

TEST_F(RebakesWithSharedValues, StartAndStopSharingAsTheWorldGrowsAndShrinks) {
  write("world/world.yaml", "include: cells/*\n" + prefab_library("", 400));
  std::vector<int> built;
  for (int cell = 0; cell < 8; ++cell) {
    write_cell(cell, 400);
    built.push_back(work_of_a_bake().at(1));
  }
  EXPECT_EQ(std::ranges::count(built, 1), 7);
  for (int cell = 1; cell < 8; ++cell) {
    write_cell(cell, 1);
    EXPECT_FALSE(bake().report.failed);
  }
}

}  // namespace
}  // namespace worldbake::test
