// What Tiled and LDtk mean by their values, where that takes more than copying them.
#include "tests/baker/editors/support/editor_folder.hpp"
#include "tests/baker/editors/support/encodings.hpp"
#include "tests/support/test_world.hpp"

namespace worldbake::test {
namespace {

TEST(TiledDetails, AClassValueReplacesTheOneBeforeItAndUseAsIsKept) {
  const EditorFolder folder;
  folder.write("p.tiled-project", R"({"propertyTypes": [
    {"name": "Size", "type": "class", "useAs": ["property"], "members": [
      {"name": "w", "type": "int", "value": 1}, {"name": "h", "type": "int", "value": 2}]},
    {"name": "Box", "type": "class", "useAs": ["object"], "members": [
      {"name": "size", "type": "class", "propertyType": "Size", "value": {"w": 5}}]}]})");
  folder.write("a.tmx", tmx_with_objects(R"(<object id="1" type="Box"/><object id="3" type="Size"/>
    <object id="2" type="Box"><properties><property name="size" type="class" propertytype="Size">
     <properties><property name="h" type="int" value="9"/></properties>
    </property></properties></object>)"));
  const Baked baked = folder.bake("a.tmx");
  EXPECT_THAT(baked.object("a.1"), has(R"({"fields": {"size.w": 5, "size.h": 2}})"));
  EXPECT_THAT(baked.object("a.2"), has(R"({"fields": {"size.w": 1, "size.h": 9}})"));
  EXPECT_THAT(baked.object("a.3"), has(R"({"fields": {}})"));
}

TEST(TiledDetails, ObjectTypesGiveDefaults) {
  const EditorFolder folder;
  folder.write("types.xml", R"(<objecttypes><objecttype name="Door">
    <property name="strength" type="int" default="7"/></objecttype></objecttypes>)");
  folder.write("a.tmx", tmx_with_objects(R"(<object id="1" type="Door"/>)"));
  folder.write("world.yaml", "{world: w, include: [a.tmx, types.xml]}");
  EXPECT_THAT(folder.bake(".").object("a.1"), has(R"({"fields": {"strength": 7}})"));
  folder.write("p.tiled-project", R"({"objectTypesFile": "types.xml"})");
  EXPECT_THAT(folder.bake("a.tmx").object("a.1"), has(R"({"fields": {"strength": 7}})"));
}

TEST(TiledDetails, TheImageDecidesTheColumnsAndAnOptionBakesUnusedTiles) {
  const EditorFolder folder;
  folder.write("set.png", patterned_png(48, 16));
  folder.write("step.wav", "any bytes");
  folder.write("a.tmx", tmx(R"(
    <tileset firstgid="1" name="s" tilewidth="16" tileheight="8" tilecount="2" columns="1">
     <image source="set.png" width="16" height="16"/>
     <tile id="4"><properties><property name="step" type="file" value="step.wav"/></properties></tile>
    </tileset>)"));
  EXPECT_THAT(folder.bake("a.tmx").all("wb.Tile", {}), IsEmpty());
  folder.write("world.yaml", "{world: w, include: [{file: a.tmx, unused_tiles: true}]}");
  const Baked baked = folder.bake(".");
  EXPECT_THAT(baked.all("wb.Tileset", {}), has(R"([{"fields": {"columns": 3, "count": 6}}])"));
  EXPECT_THAT(baked.all("wb.Tile", {}), has(R"([{"fields": {"rect": [16, 8, 16, 8]},
    "components": {"wb.TileDetails": {"files": {"step": "step.wav"}}}}])"));
}

TEST(TiledDetails, IsometricMapsThatTouchInAWorldTouchOnTheGround) {
  const EditorFolder folder;
  for (const char* name : {"a.tmx", "east.tmx", "south.tmx"}) {
    folder.write(name, tmx("", R"(orientation="isometric")"));
  }
  folder.write("w.world", R"({"maps": [{"fileName": "a.tmx", "x": -24, "y": 0},
    {"fileName": "east.tmx", "x": 8, "y": 16}, {"fileName": "south.tmx", "x": -48, "y": 12}]})");
  const Baked baked = folder.bake("w.world");
  EXPECT_THAT(baked.object("a"), has(R"({"position": [0, 0, 0], "components": {
    "wb.Map": {"size": [32, 24]}, "wb.MapDetails": {"corner": [-24, 0]}}})"));
  EXPECT_THAT(baked.object("east"), has(R"({"position": [32, 0, 0]})"));
  EXPECT_THAT(baked.object("south"), has(R"({"position": [0, 24, 0]})"));
}

TEST(IncludedMaps, WithOneFileNameAreToldApartByAPattern) {
  const EditorFolder folder;
  folder.write("town/inn.tmx", tmx_with_objects(R"(<object id="1"/>)"));
  folder.write("port/inn.tmx", tmx(""));
  folder.write("world.yaml", R"({world: w, include: ["**/*.tmx"]})");
  EXPECT_THAT(folder.refusal("."), testing::Contains(HasSubstr("{folder}_{stem}")));
  folder.write("world.yaml",
               R"({world: w, include: [{file: "**/*.tmx", name: "{folder}_{stem}"}]})");
  const Baked baked = folder.bake(".");
  EXPECT_THAT(baked.object("town_inn.1"), has(R"({"level": "town_inn"})"));
  EXPECT_THAT(baked.object("port_inn"), has(R"({"level": "port_inn"})"));
}

TEST(IncludedMaps, BakeAlikeHoweverTheAccentsOfTheirFilesAreStored) {
  const auto bake = [](const std::string& stem) {
    const EditorFolder folder;
    folder.write(stem + ".png", patterned_png(2, 2));
    folder.write(stem + ".tmx", tmx("<imagelayer><image source=\"caf\u00E9.png\"/></imagelayer>"));
    folder.write("world.yaml", R"({world: w, include: ["*.tmx"]})");
    const Baked baked = folder.bake(".");
    EXPECT_THAT(baked.messages, IsEmpty());
    return baked.dump;
  };
  EXPECT_EQ(bake("cafe\u0301"), bake("caf\u00E9"));
}

TEST(LdtkDetails, LevelsStreamByTheirDepth) {
  TestWorld test("{world: w, settings: {up: z}, include: p.json}");
  test.folder().write("p.json", R"({"__header__": {"fileType": "LDtk Project JSON"},
    "jsonVersion": "1.5.3", "defs": {}, "levels": [
    {"identifier": "Cellar", "pxWid": 8, "pxHei": 8, "worldDepth": -1},
    {"identifier": "Hall", "pxWid": 8, "pxHei": 8}]})");
  World& world = test.load("p");
  const auto loaded_at = [&](double height) {
    world.set_source(0, {4, 4, height});
    require(world.settle());
    return std::pair(static_cast<bool>(world.find("Cellar")),
                     static_cast<bool>(world.find("Hall")));
  };
  EXPECT_EQ(loaded_at(0), std::pair(false, true));
  EXPECT_EQ(loaded_at(-0.5), std::pair(true, true));
  EXPECT_EQ(loaded_at(-1), std::pair(true, false));
  EXPECT_EQ(loaded_at(90), std::pair(false, true));
}

TEST(LdtkDetails, ADeclaredListKeepsItsNullsAndARepeatedIidIsToldApart) {
  const EditorFolder folder;
  const std::string content = R"("layerInstances": [{"__identifier": "L", "__gridSize": 8,
    "entityInstances": [{"__identifier": "Bag", "iid": "e", "px": [0, 0], "fieldInstances": [
      {"__identifier": "slots", "__type": "Array<Int>", "__value": [1, null, 3]}]}]}]})";
  folder.write("p.ldtk", R"({"jsonVersion": "1.5.3", "levels": [{"identifier": "A", )" + content +
                             R"(, {"identifier": "B", )" + content + "]}");
  folder.write("world.yaml",
               "{world: w, include: p.ldtk, types: {Bag: {fields: {slots: list<optional<i32>>}}}}");
  EXPECT_THAT(folder.bake(".").all("Bag", {}), has(R"([
    {"id": "e", "fields": {"slots": [1, null, 3]}}, {"id": "e@B"}])"));
}

}  // namespace
}  // namespace worldbake::test
