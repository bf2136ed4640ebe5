// Rebakes that skip Tiled maps. `Checkout::bake` compares each, and its messages, with a clean one.
#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "baker/base/diagnostics/diagnostics.hpp"
#include "tests/baker/rebake/checkout.hpp"

namespace worldbake::test {
namespace {

std::string property(std::string_view name, std::string_view type, std::string_view value) {
  return fmt::format(R"(<property name="{}" type="{}" value="{}"/>)", name, type, value);
}

std::string object(int id, int x, std::string_view properties = "", std::string_view type = "Orc") {
  return fmt::format(
      R"(<object id="{}" type="{}" x="{}" y="0"><properties>{}</properties></object>)", id, type, x,
      properties);
}

class TiledRebakes : public testing::Test, protected Checkout {
 protected:
  TiledRebakes() {
    write("world/world.yaml", R"(world: w
include: ["*.tmx", "*.world", "more/*"]
types: {Sign: {fields: {about: optional<ref>}}})");
    write("world/more/signs.yaml", "level: land\nobjects: [{type: Sign, fields: {about: a.1}}]");
    write(
        "world/land.world",
        R"({"maps": [{"fileName": "a.tmx", "x": 0, "y": 0}, {"fileName": "b.tmx", "x": 900, "y": 0}]})");
    write_tileset("grass");
    for (const char* name : {"a", "b", "cave"}) {
      write_map(name, object(1, 0, property("hp", "int", "5")));
    }
  }

  void write_tileset(std::string_view name) const {
    write("world/tiles.tsx",
          fmt::format(R"(<tileset name="{}" tilewidth="8" tileheight="8" tilecount="2">
<tile id="0"/><tile id="1"><image source="lost.png"/></tile></tileset>)",
                      name));
  }

  void write_map(std::string_view name, std::string_view objects, int tile = 1) const {
    write(fmt::format("world/{}.tmx", name),
          fmt::format(
              R"(<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="tiles.tsx"/>
<layer name="ground" width="1" height="1"><data encoding="csv">{}</data></layer>
<objectgroup name="things">{}</objectgroup></map>)",
              tile, objects));
  }

  /// Whether a bake that succeeds has made fewer objects than the world has.
  bool bakes_in_part() {
    const baker::BakeResult result = bake();
    EXPECT_FALSE(result.report.failed);
    return result.totals.objects_made < result.totals.objects;
  }
};

TEST_F(TiledRebakes, ParseOnlyTheMapThatHasChangedAndItsWorld) {
  ASSERT_FALSE(bakes_in_part());
  write_map("b", object(1, 5000, property("hp", "int", "6")));
  EXPECT_EQ(work_of_a_bake(), (std::vector{2, 1, 0}));
  write_map("cave", object(2, 0));
  EXPECT_TRUE(bakes_in_part());
}

TEST_F(TiledRebakes, BakeItAllOnceAnInferredTypeOrATilesetChanges) {
  ASSERT_FALSE(bakes_in_part());
  write_map("b", object(1, 0, property("hp", "float", "0.5")));
  EXPECT_FALSE(bakes_in_part());
  write_map("b", object(1, 0));
  EXPECT_FALSE(bakes_in_part());
  write_tileset("sand");
  EXPECT_FALSE(bakes_in_part());
}

TEST_F(TiledRebakes, GiveTheWarningsOfSkippedMapsUntilTheirCauseHasGone) {
  write_map("a", object(1, 0, property("hp", "string", "many")) + object(1, 8));
  write_map("cave", object(1, 0), 2);
  const std::size_t warning_count = bake().report.messages.size();
  EXPECT_EQ(warning_count, 3U);  // For a number used twice, mixed types, and the tile's image.
  write_map("b", object(1, 16, property("hp", "int", "5")));
  const baker::BakeResult again = bake();
  EXPECT_EQ(again.report.messages.size(), warning_count);
  EXPECT_LT(again.totals.objects_made, again.totals.objects);
  write_map("cave", object(1, 0), 1);
  EXPECT_EQ(bake().report.messages.size(), warning_count - 1);
}

TEST_F(TiledRebakes, ShowAWarningInATilesetThatCameFromTheCache) {
  ASSERT_THAT(bake().report.messages, testing::IsEmpty());
  write_map("cave", object(1, 0), 2);
  const baker::BakeResult result = bake();
  EXPECT_EQ(result.totals.sources_parsed, 2U);
  ASSERT_EQ(result.report.messages.size(), 1U);
  const baker::Message& warning = result.report.messages.front();
  EXPECT_EQ(warning.world_path, "tiles.tsx");
  EXPECT_EQ(warning.line, 2U);
  EXPECT_THAT(warning.excerpt, testing::HasSubstr("lost.png"));
  EXPECT_THAT(warning.text, testing::EndsWith("(in tile '1')"));
}

TEST_F(TiledRebakes, MoveAWarningWithTheTextAroundIt) {
  const std::string twins = object(1, 0, property("hp", "int", "5")) + object(1, 8);
  write_map("cave", "    " + twins);
  EXPECT_EQ(bake().report.messages.at(0).line, 4U);
  write_map("cave", "\n\n  " + twins);  // The offset is the same.
  EXPECT_EQ(bake().report.messages.at(0).line, 6U);
  write_map("b", object(1, 16, property("hp", "int", "5")));
  EXPECT_EQ(bake().report.messages.at(0).line, 6U);
}

TEST_F(TiledRebakes, ShowAWarningOfASkippedMapThatTheLastReportHadNoRoomFor) {
  std::string twins;
  for (std::size_t count = 0; count <= baker::Diagnostics::limit; ++count) {
    twins += object(1, 0, property("hp", "int", "5"));
  }
  write_map("b", twins);
  write_map("cave", object(1, 0) + object(1, 8));
  EXPECT_EQ(bake().report.messages.back().world_path, "b.tmx");
  write_map("b", object(1, 0, property("hp", "int", "5")));
  const baker::BakeResult result = bake();
  EXPECT_LT(result.totals.objects_made, result.totals.objects);
  EXPECT_EQ(result.report.messages.at(0).world_path, "cave.tmx");
}

TEST_F(TiledRebakes, NoticeThatAMapHasLostAnObjectWhichYamlNames) {
  ASSERT_FALSE(bakes_in_part());
  write_map("a", object(2, 0, property("hp", "int", "5")));
  EXPECT_TRUE(bake().report.failed);
}

TEST_F(TiledRebakes, EqualCleanBakesThroughRandomEdits) {
  std::minstd_rand random(1);
  const auto pick = [&](const auto& choices) { return choices[random() % std::size(choices)]; };
  const std::string properties[] = {"",
                                    "",
                                    "",
                                    property("hp", "int", "7"),
                                    property("hp", "string", "x"),
                                    property("foe", "object", "2"),
                                    property("wb_id", "string", "boss"),
                                    property("map", "file", "note.txt")};
  int partial = 0;
  for (int round = 0; round < 150 && !HasFailure(); ++round) {
    std::string objects = object(1, 0, property("hp", "int", "5") + property("foe", "object", "1"));
    for (auto count = random() % 3; count > 0; --count) {
      const int id = pick(std::array{2, 2, 3});
      const int x = pick(std::array{0, 300, -4000});
      objects += object(id, x, pick(properties));
    }
    const char* name = pick(std::array{"a", "b", "cave"});
    write_map(name, objects, pick(std::array{0, 1, 1, 2, 9}));
    if (round % 25 == 12) {
      write("world/note.txt", std::to_string(round));
    } else if (round % 50 == 24) {
      std::filesystem::remove(path() / "world/note.txt");
    }
    const baker::BakeResult result = bake();
    partial += !result.report.failed && result.totals.objects_made < result.totals.objects ? 1 : 0;
  }
  EXPECT_GT(partial, 50);
}

}  // namespace
}  // namespace worldbake::test
