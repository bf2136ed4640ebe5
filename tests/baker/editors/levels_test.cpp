// Which levels, chunks and regions editor files give, alone and under `include`.
#include <fmt/format.h>

#include "tests/baker/editors/support/editor_folder.hpp"
#include "tests/support/program.hpp"
#include "tests/support/test_world.hpp"

namespace worldbake::test {
namespace {

const std::string one_object = tmx_with_objects(R"(<object id="1" x="-100" y="5"/>)");

bool is_loaded_from(World& world, Position position, std::string_view id) {
  world.clear_source(0);
  EXPECT_TRUE(world.settle());
  world.set_source(0, position);
  EXPECT_TRUE(world.settle());
  return static_cast<bool>(world.find(id));
}

TEST(TiledWorlds, ListedAndMatchedMapsAreStreamedChunks) {
  const EditorFolder folder;
  for (const char* name : {"inner/main.tmx", "x-1_y02.tmx", "x3_y0.tmx", "x5_y5.tmx.bak"}) {
    folder.write(name, one_object);
  }
  folder.write("land.world", R"json({"type": "world",
    "maps": [{"fileName": "inner/main.tmx", "x": 10, "y": -20}, {"fileName": "gone.tmx"},
             {"fileName": "x3_y0.tmx", "x": 7, "y": 7}],
    "patterns": [{"regexp": "x(-?\\d+)_y(?<down>\\d+)", "multiplierX": 64, "multiplierY": 24,
                  "offsetX": 1}]})json");
  const Baked baked = folder.bake("land.world");
  EXPECT_THAT(baked.dump["chunks"], has(R"([{"level": "land", "name": "main", "streamed": true},
    {"name": "x-1_y02", "objects": 3}, {"name": "x3_y0"}])"));
  EXPECT_THAT(baked.object("main.1"), has(R"({"chunk": "main", "position": [-90, -15, 0]})"));
  EXPECT_THAT(baked.object("x-1_y02"), has(R"({"position": [-63, 48, 0]})"));
  EXPECT_THAT(baked.object("x3_y0"), has(R"({"position": [7, 7, 0]})"));
  EXPECT_THAT(baked.messages,
              ElementsAre(HasSubstr("warning: this map is skipped: no file 'gone.tmx'")));
}

TEST(TiledWorlds, AMapLoadsWithin256OfItsGridAndObjectsAtAnyHeight) {
  TestWorld sources("{world: w, include: [land.world]}");
  sources.folder().write("m.tmx", one_object);
  sources.folder().write("land.world", R"({"maps": [{"fileName": "m.tmx", "x": 1000, "y": 0}]})");
  World& world = sources.load("land");
  EXPECT_TRUE(is_loaded_from(world, {1000 - 100 - 256, 9999, -256}, "m.1"));
  EXPECT_TRUE(is_loaded_from(world, {1000 + 64 + 256, -9999, 24 + 256}, "m.1"));
  EXPECT_FALSE(is_loaded_from(world, {1000 - 100 - 257, 0, 0}, "m.1"));
  EXPECT_FALSE(is_loaded_from(world, {1000, 0, 24 + 257}, "m.1"));
}

TEST(TiledWorlds, AYamlRegionReplacesTheGeneratedOne) {
  TestWorld sources(R"({world: w, include: [land.world], level: land,
    regions: {m: {sphere: {center: [5000, 0, 0], radius: 1}, load: [m]}}})");
  sources.folder().write("m.tmx", one_object);
  sources.folder().write("land.world", R"({"maps": [{"fileName": "m.tmx"}]})");
  World& world = sources.load("land");
  EXPECT_FALSE(is_loaded_from(world, {0, 0, 0}, "m.1"));
  EXPECT_TRUE(is_loaded_from(world, {5000, 0, 0}, "m.1"));
}

TEST(IncludedEditorFiles, AWholeFolderGivesEachLevelOnce) {
  const EditorFolder folder;
  folder.write("world.yaml", "{world: w, include: ['maps/*']}");
  folder.write("maps/shared.tmx", one_object);
  folder.write("maps/lone.json", R"({"type": "map", "tilewidth": 1, "tileheight": 1})");
  folder.write("maps/day.world", R"({"maps": [{"fileName": "shared.tmx"}]})");
  folder.write("maps/night.world", R"({"maps": [{"fileName": "../maps/shared.tmx", "x": 9}]})");
  folder.write("maps/types.json", R"({"types": {"EditorMap": {"fields": {"a": "list<u8>"}}}})");
  folder.write("maps/set.json", R"({"type": "tileset"})");
  folder.write("maps/objecttypes.xml", "<objecttypes/>");
  for (const char* skipped :
       {"a.tsx", "a.tsj", "a.tx", "a.tj", "a.ldtkl", "a.bin", "a.tiled-session"}) {
    folder.write(fmt::format("maps/{}", skipped), "never read");
  }
  const Baked baked = folder.bake(".");
  EXPECT_THAT(baked.all("EditorMap", {}), has(R"([
    {"level": "day", "id": "shared", "position": [0, 0, 0], "fields": {"a": []}},
    {"level": "lone", "id": "lone"}, {"level": "night", "id": "shared", "position": [9, 0, 0]}])"));
  EXPECT_THAT(baked.messages, IsEmpty());
  for (const char* source : {"maps/a.tsx", "maps/set.json", "maps/a.ldtkl", "maps/a.bin"}) {
    EXPECT_THAT(folder.refusal(source), ElementsAre(HasSubstr("this file is not a level")));
  }
}

TEST(IncludedEditorFiles, YamlCanCutALoneMapIntoCells) {
  const EditorFolder folder;
  folder.write("world.yaml",
               "{world: w, include: [m.tmx], level: m, layers: {main: {cell_size: 64}}}");
  folder.write("m.tmx", one_object);
  EXPECT_THAT(folder.bake(".").dump["chunks"], has(R"([{"name": "main_-2_0", "streamed": true},
                                                      {"name": "map", "streamed": false}])"));
}

TEST(IncludedEditorFiles, TwoMayNotGiveTheSameLevelOrChunk) {
  const EditorFolder folder;
  folder.write("a/m.tmx", one_object);
  folder.write("b/m.tmx", one_object);
  folder.write("world.yaml", "{world: w, include: ['*/m.tmx']}");
  EXPECT_THAT(folder.refusal("."), ElementsAre(HasSubstr("two editor files give the level 'm'")));
  folder.write("w.world", R"({"maps": [{"fileName": "a/m.tmx"}, {"fileName": "b/m.tmx"}]})");
  EXPECT_THAT(folder.refusal("w.world"),
              ElementsAre(AllOf(HasSubstr("w.world:1:49"), HasSubstr("'m'"))));
}

TEST(IncludedEditorFiles, ThreadsLineEndsAndMarksChangeNoByte) {
  const auto bake_with = [](const char* threads, const std::string& start, const char* line_end) {
    const EditorFolder folder;
    folder.write("world.yaml", "{world: w, include: ['*.tmx']}");
    for (int number = 0; number < 12; ++number) {
      folder.write(
          fmt::format("m{}.tmx", number),
          start + tmx_with_objects(fmt::format(
                      R"(<object id="1"><properties><property name="p{}" type="{}" value="1"/>
                                  <property name="text">a{}b</property></properties></object>)",
                      number % 3, number % 2 == 0 ? "int" : "bool", line_end)));
    }
    const Outcome outcome = run_worldbake(folder.path(), {"bake", ".", "-o", "out", "-j", threads});
    EXPECT_EQ(outcome.exit_code, 0);
    return run_worldbake(folder.path(), {"dump", "out"}).output;  // It names each file by content.
  };
  EXPECT_EQ(bake_with("1", "", "\n"), bake_with("8", "\xEF\xBB\xBF", "\r\n"));
}

}  // namespace
}  // namespace worldbake::test
