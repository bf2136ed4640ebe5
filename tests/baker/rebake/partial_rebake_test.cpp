// The rebake that makes only the objects near an edit. `Checkout::bake` compares each with a clean
// one.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "tests/baker/rebake/checkout.hpp"

namespace worldbake::test {
namespace {

class PartialRebakes : public testing::Test, protected Checkout {
 protected:
  PartialRebakes() {
    write("world/world.yaml", R"(world: w
include: "areas/*"
layers: {main: {cell_size: 10}}
types: {T: {fields: {art: optional<resource<raw>>}}}
prefabs: {mixin: {fields: {art: old.txt}}})");
  }

  /// Writes a file with one object in a cell of its own, and any `more`.
  void write_area(int number, std::string_view keys, std::string_view more = "") const {
    write(fmt::format("world/areas/{}.yaml", number),
          fmt::format("objects: [{{type: T, position: [{}1, 0], {}}}, {}]", number, keys, more));
  }
};

TEST_F(PartialRebakes, NoticeThatAFileWhichOnlyAPrefabNamesHasGone) {
  write("world/old.txt", "old");
  write_area(0, "prefab: mixin, fields: {art: null}");
  write_area(1, "id: a");
  ASSERT_FALSE(bake().report.failed);
  write_area(1, "id: b");
  EXPECT_EQ(bake().totals.objects_made, 1U);
  std::filesystem::remove(path() / "world/old.txt");
  EXPECT_TRUE(bake().report.failed);
}

TEST_F(PartialRebakes, DoNotFollowParentsFromFileToFile) {
  for (int area = 0; area < 20; ++area) {
    write_area(area, fmt::format("id: o{}", area),
               fmt::format("{{type: T, parent: o{}}}", area + 1));
  }
  write_area(20, "id: o20");
  ASSERT_FALSE(bake().report.failed);
  write_area(0, "id: o0, radius: 1", "{type: T, parent: o1}");
  const baker::Totals totals = bake().totals;
  EXPECT_EQ(totals.objects, 41U);
  EXPECT_EQ(totals.objects_made, 3U);
}

TEST_F(PartialRebakes, LeaveAChunkWithEarlierIdsAloneButStillCheckThem) {
  write_area(0, "id: hoard, was: chest, children: [{id: lid, type: T}]");
  write_area(1, "id: a");
  ASSERT_FALSE(bake().report.failed);
  write_area(1, "id: b, was: chest/lid");
  EXPECT_EQ(bake().totals.objects_made, 1U);
  for (const char* clash : {"id: chest", "id: b, was: chest", "id: b, was: hoard"}) {
    write_area(1, clash);
    EXPECT_TRUE(bake().report.failed) << clash;
  }
}

TEST_F(PartialRebakes, KeepTheOverhangsOfWhatTheyDoNotMake) {
  write_area(0, "radius: 500");
  write_area(1, "id: a");
  ASSERT_FALSE(bake().report.failed);
  write_area(1, "id: b");
  EXPECT_EQ(bake().totals.objects_made, 1U);
}

}  // namespace
}  // namespace worldbake::test
