// Rebakes that skip glTF scenes and LDtk projects. `Checkout::bake` compares each, and its
// messages, with a clean one.
#include <random>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "tests/baker/rebake/checkout.hpp"
#include "tests/support/test_land.hpp"

namespace worldbake::test {
namespace {

class SceneAndProjectRebakes : public testing::Test, protected Checkout {
 protected:
  SceneAndProjectRebakes() {
    write_root();
    write_signs("hall:door");
    write_scene("hall", "door", "1");
    write_scene("yard", "well", "2");
    write("world/hall.bin", "abcd");
    write("world/yard.bin", "abcd");
    write_project("isle");
    write_level("north", 0);
    write_level("south", 0);
    paint(8, 0);
  }

  void write_root(std::string_view more = "") const {
    write("world/world.yaml", fmt::format(R"(world: w
include: [{{file: "*.gltf"}}, {{file: "*.ldtk", level: "{{stem}}_map"}}, "more/*"]
types: {{Sign: {{fields: {{about: optional<ref>}}}}}}
{})",
                                          more));
  }

  void write_signs(std::string_view about, std::string_view more = "") const {
    write("world/more/signs.yaml",
          fmt::format("level: isle_map\nobjects: [{{type: Sign, fields: {{about: '{}'}}}}]\n{}",
                      about, more));
  }

  void write_scene(std::string_view name, std::string_view node, std::string_view hp) const {
    write(fmt::format("world/{}.gltf", name),
          fmt::format(
              R"({{"asset": {{"version": "2.0"}}, "buffers": [{{"uri": "{}.bin", "byteLength": 4}}],
"scenes": [{{"nodes": [0]}}], "nodes": [{{"name": "{}", "extras": {{"type": "Prop", "hp": {}}}}}]}})",
              name, node, hp));
  }

  void write_project(std::string_view name) const {
    const auto level = [](std::string_view id, int x) {
      return fmt::format(
          R"({{"identifier": "{0}", "iid": "{0}", "worldX": {1}, "worldY": 0, "pxWid": 8,
"pxHei": 8, "externalRelPath": "{0}.ldtkl"}})",
          id, x);
    };
    write(fmt::format("world/{}.ldtk", name),
          fmt::format(R"({{"jsonVersion": "1.5.3", "worldLayout": "Free", "levels": [{}, {}]}})",
                      level("north", 0), level("south", 900)));
  }

  void write_level(std::string_view name, int x) const {
    write(
        fmt::format("world/{}.ldtkl", name),
        fmt::format(
            R"({{"identifier": "{0}", "iid": "{0}", "pxWid": 8, "pxHei": 8, "bgRelPath": "sky.tga",
"layerInstances": [{{"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "__cWid": 1, "__cHei": 1,
"entityInstances": [{{"__identifier": "Crab", "iid": "{0}-crab", "px": [{1}, 0], "width": 1, "height": 1}}]}}]}})",
            name, x));
  }

  void paint(unsigned side, std::uint8_t red) const {
    write("world/sky.tga", square_image(side, [&](unsigned /*x*/, unsigned /*y*/) {
            return Color{red, 0, 0, 255};
          }));
  }

  /// How many files a bake with no messages parses, and whether it makes only some of the objects.
  std::pair<int, bool> parsed_and_partial() {
    const baker::BakeResult result = bake();
    EXPECT_TRUE(result.report.messages.empty()) << result.report.messages.front().text;
    return {result.totals.sources_parsed, result.totals.objects_made < result.totals.objects};
  }

  bool is_partial() { return parsed_and_partial().second; }
};

TEST_F(SceneAndProjectRebakes, ReadOnlyTheFileThatHasChanged) {
  ASSERT_FALSE(is_partial());
  write_scene("yard", "well", "3");
  EXPECT_EQ(parsed_and_partial(), std::pair(1, true));
  write("world/hall.bin", "dcba");
  EXPECT_EQ(parsed_and_partial(), std::pair(1, true));
  write_level("south", 4);
  EXPECT_EQ(parsed_and_partial(), std::pair(3, true));
  write_signs("south-crab");
  EXPECT_EQ(parsed_and_partial(), std::pair(1, true));
}

TEST_F(SceneAndProjectRebakes, BuildNoObjectForARepaintedImageUnlessItsSizeChanges) {
  ASSERT_FALSE(is_partial());
  paint(8, 99);
  const baker::Totals totals = bake().totals;
  EXPECT_EQ(totals.sources_parsed + totals.objects_made, 0U);
  EXPECT_EQ(totals.resources_cooked, 1U);
  paint(16, 99);
  EXPECT_FALSE(is_partial());
  write("world/sky.tga", "no image");
  EXPECT_FALSE(bake().report.messages.empty());
}

TEST_F(SceneAndProjectRebakes, GiveAWarningItsPlaceInAFileThatWouldBeSkipped) {
  write_scene("hall", "door", R"("many")");
  write_scene("yard", "well", R"("few")");
  ASSERT_FALSE(is_partial());
  write_scene("yard", "well", "2");
  EXPECT_EQ(bake().report.messages.size(), 1U);
  write_level("north", 1);
  const baker::BakeResult again = bake();
  EXPECT_EQ(again.report.messages.size(), 1U);
  EXPECT_LT(again.totals.objects_made, again.totals.objects);
}

TEST_F(SceneAndProjectRebakes, BakeItAllForASceneThatIsAlsoAPrefabs) {
  write_root("prefabs: {hut: {type: Sign, scene: yard.gltf}}\nobjects: [{id: hut, prefab: hut}]");
  ASSERT_FALSE(is_partial());
  write_scene("yard", "pump", "2");
  EXPECT_FALSE(is_partial());
}

TEST_F(SceneAndProjectRebakes, BakeItAllWhenProjectsShareALevelFile) {
  write_project("twin");
  ASSERT_FALSE(is_partial());
  write_level("north", 3);
  EXPECT_FALSE(is_partial());
}

TEST_F(SceneAndProjectRebakes, EqualCleanBakesThroughRandomEdits) {
  std::minstd_rand random(1);
  const auto pick = [&](std::initializer_list<const char*> choices) {
    return choices.begin()[random() % choices.size()];
  };
  int partial_count = 0;
  for (int round = 0; round < 120 && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    const auto number = static_cast<std::uint8_t>(random());
    if (const auto kind = random() % 5; kind == 0) {
      const char* name = pick({"hall", "yard"});
      const char* node = pick({"door", "door", "door", "gate"});
      write_scene(name, node, pick({"1", "2", "3", "4", "0.5", R"("x")"}));
    } else if (kind == 1) {
      write_level(pick({"north", "south"}), number);
    } else if (kind == 2) {
      paint(number < 30 ? 4 : 8, number);
    } else {
      const char* about = pick({"hall:door", "north-crab", "south-crab"});
      write_signs(about, pick({"", "", "",
                               "regions: {north: {sphere: {center: [0, 0, 0], radius: 5}, load: "
                               "[north, south]}}"}));
    }
    const baker::BakeResult result = bake();
    partial_count +=
        !result.report.failed && result.totals.objects_made < result.totals.objects ? 1 : 0;
  }
  EXPECT_GT(partial_count, 40);
}

}  // namespace
}  // namespace worldbake::test
