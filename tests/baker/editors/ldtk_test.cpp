#include <fmt/format.h>

#include "tests/baker/editors/support/editor_folder.hpp"
#include "tests/baker/editors/support/encodings.hpp"

namespace worldbake::test {
namespace {

std::string ldtk_project(std::string_view content) {
  return fmt::format(R"({{"jsonVersion": "1.5.3", "defaultGridSize": 8, {}}})", content);
}

/// A level whose one entity has the id `id` and these fields.
std::string level_with_entity(std::string_view id, std::string_view fields) {
  return fmt::format(R"({{"identifier": "In_{0}", "worldX": 100, "worldY": 200, "layerInstances": [
    {{"__identifier": "Things", "__gridSize": 8, "__pxTotalOffsetX": 1, "entityInstances": [
    {{"__identifier": "Chest", "iid": "{0}", "px": [16, 24], "width": 8, "height": 12,
      "__pivot": [0.5, 1], "__tags": ["loot"], "fieldInstances": [{1}]}}]}}]}})",
                     id, fields);
}

std::string field(std::string_view name, std::string_view type, std::string_view value) {
  return fmt::format(R"({{"__identifier": "{}", "__type": "{}", "__value": {}}})", name, type,
                     value);
}

TEST(Ldtk, EachLevelIsAStreamedChunkWhereItsLayoutPutsIt) {
  const std::pair<const char*, const char*> cases[] = {
      {"Free", R"([{"position": [-5, 6, 0]}, {"position": [70, 80, 0]}])"},
      {"LinearHorizontal", R"([{"position": [0, 0, 0]}, {"position": [32, 0, 0]}])"},
      {"LinearVertical", R"([{"position": [0, 0, 0]}, {"position": [0, 16, 0]}])"}};
  for (const auto& [layout, positions] : cases) {
    const EditorFolder folder;
    folder.write("p.ldtk", ldtk_project(fmt::format(R"("worldLayout": "{}", "levels": [
      {{"identifier": "A", "worldX": -5, "worldY": 6, "pxWid": 32, "pxHei": 16, "worldDepth": -1,
        "__bgColor": "#40465B", "fieldInstances": [{}]}},
      {{"identifier": "B", "worldX": 70, "worldY": 80, "pxWid": 8, "pxHei": 8}}])",
                                                    layout, field("dark", "Bool", "true"))));
    const Baked baked = folder.bake("p.ldtk");
    EXPECT_THAT(baked.all("EditorMap", {}), has(positions)) << layout;
    EXPECT_THAT(baked.object("A"), has(R"({"level": "p", "chunk": "A", "fields": {"dark": true},
      "components": {"wb.Map": {"size": [32, 16], "tile_size": [8, 8], "depth": -1,
                                "background": "#40465bff"}}})"));
    EXPECT_THAT(baked.dump["chunks"], has(R"([{"streamed": true}, {"streamed": true}])"));
  }
}

TEST(Ldtk, TilesAreStackedAndOddOnesStandAlone) {
  const EditorFolder folder;
  folder.write("art/set.png", patterned_png(16, 16));
  folder.write("p.ldtk", ldtk_project(R"("defs": {
      "layers": [{"uid": 4, "parallaxFactorX": 0.25, "parallaxFactorY": 0}],
      "tilesets": [
        {"uid": 1, "identifier": "Set", "relPath": "art/set.png", "__cWid": 2, "__cHei": 3,
         "tileGridSize": 8, "padding": 1, "spacing": 2, "enumTags": [{"tileIds": []}]},
        {"uid": 2, "identifier": "Icons", "relPath": null, "embedAtlas": "LdtkIcons"}]},
    "levels": [{"identifier": "A", "worldX": 100, "worldY": 0, "layerInstances": [
      {"__identifier": "Top", "__gridSize": 8, "__opacity": 0.5, "visible": false,
       "layerDefUid": 4},
      {"__identifier": "Walls", "__gridSize": 8, "__cWid": 3, "__cHei": 1, "__tilesetDefUid": 1,
       "__pxTotalOffsetY": -4, "intGridCsv": [0, 2, 1], "autoLayerTiles": [
        {"px": [0, 0], "t": 0, "f": 1}, {"px": [8, 0], "t": 1, "f": 2},
        {"px": [0, 0], "t": 2, "f": 3},
        {"px": [11, 2], "t": 3, "f": 0}, {"px": [8, 0], "t": 4, "f": 0, "a": 0.5},
        {"px": [-3, 0], "t": 5, "f": 0}]}]}])"));
  const Baked baked = folder.bake("p.ldtk");
  EXPECT_THAT(baked.all("wb.TilePatch", {"int_grid", "stack", "column"}), has(R"([
    {"position": [97, -4, 0], "fields": {"column": -1, "stack": 0, "tiles": [6]}},
    {"position": [100, -4, 0], "fields": {"layer": 0, "cell": [8, 8],
      "tiles": [2147483649, 1073741826]}},
    {"fields": {"column": 0, "stack": 1, "tiles": [3221225475]}},
    {"position": [111, -2, 0], "fields": {"column": 1, "stack": 1, "tiles": [4], "opacity": 1}},
    {"position": [108, -4, 0], "fields": {"stack": 2, "tiles": [5], "opacity": 0.5}},
    {"fields": {"int_grid": true, "column": 1, "tiles": [2, 1]}}])"));
  EXPECT_THAT(baked.all("wb.Layer", {"order"}), has(R"([
    {"position": [100, -4, 0], "fields": {"name": "Walls", "tileset": "Set", "parallax": [1, 1]}},
    {"fields": {"name": "Top", "visible": false, "opacity": 0.5, "parallax": [0.75, 1]}}])"));
  EXPECT_THAT(baked.all("wb.Tileset", {}), has(R"([{"fields": {"name": "Set", "first_gid": 1,
    "count": 6, "columns": 2, "margin": 1, "spacing": 2, "image": "art/set.png"}}])"));
  EXPECT_THAT(baked.messages, IsEmpty());
}

TEST(Ldtk, EachKindOfFieldIsInferred) {
  const std::array<const char*, 3> cases[] = {
      {"Int", "-3", "-3"},
      {"Float", "2", "2.0"},
      {"Multilines", R"("a\nb")", R"("a\nb")"},
      {"LocalEnum.Item", R"("Key")", R"("Key")"},
      {"Color", R"("#A0B0C0")", R"("#a0b0c0ff")"},
      {"Point", R"({"cx": 3, "cy": 4})", "[3, 4]"},
      {"FilePath", R"("p.ldtk")", R"("p.ldtk")"},
      {"EntityRef", R"({"entityIid": "e"})", R"("p:e")"},
      {"String", "null", "null"},
      {"Array<Point>", R"([null, {"cx": 1, "cy": 2}])", "[[1, 2]]"},
      {"Array<Int>", "[]", "[]"},
      {"Array<Tile>", R"([{"x": 8, "w": 8}])", R"("[{\"x\":8,\"w\":8}]")"}};
  std::string fields =
      field("icon", "Tile", R"({"tilesetUid": 1, "x": 8, "y": 0, "w": 8, "h": 8})");
  Json expected =
      Json::parse(R"({"icon.tilesetUid": 1, "icon.x": 8, "icon.y": 0, "icon.w": 8, "icon.h": 8})");
  for (const auto& [type, value, baked] : cases) {
    fields += ',' + field(type, type, value);
    expected[type] = Json::parse(baked);
  }
  const EditorFolder folder;
  folder.write("p.ldtk", ldtk_project(R"("levels": [)" + level_with_entity("e", fields) + "]"));
  const Json entity = folder.bake("p.ldtk").object("e");
  EXPECT_EQ(entity["fields"], expected);
  EXPECT_THAT(entity, has(R"({"type": "Chest", "chunk": "In_e", "position": [117, 224, 0],
    "tags": ["loot"], "components": {"wb.Source": {"map": "p:In_e", "layer": 0},
    "wb.Shape": {"kind": "rectangle", "offset": [-4, -12], "size": [8, 12]}}})"));
}

TEST(Ldtk, WorldsAreLevelsThatRefsReachAcross) {
  const EditorFolder folder;
  const auto link = [](const char* id) {
    return field("to", "EntityRef", fmt::format(R"({{"entityIid": "{}"}})", id));
  };
  folder.write("p.ldtk", ldtk_project(fmt::format(R"("levels": [], "worlds": [
    {{"identifier": "Over", "levels": [{}]}}, {{"identifier": "Under", "levels": [{}]}}])",
                                                  level_with_entity("a", link("b")),
                                                  level_with_entity("b", link("deleted")))));
  const Baked baked = folder.bake("p.ldtk");
  EXPECT_THAT(baked.object("a"), has(R"({"level": "p.Over", "fields": {"to": "p.Under:b"}})"));
  EXPECT_THAT(baked.object("b"), has(R"({"level": "p.Under", "fields": {"to": null}})"));
  EXPECT_THAT(baked.messages,
              ElementsAre(HasSubstr("no object 'deleted' (in entity 'b', named 'Chest')")));
}

TEST(Ldtk, ALevelInItsOwnFileIsCheckedThereAndFindsFilesFromTheProject) {
  const EditorFolder folder;
  folder.write("world.yaml", R"({world: w, include: ["game/**/*.ldtk*"],
    types: {Chest: {fields: {gold: {type: u8, default: 0}, note: resource<raw>}}}})");
  folder.write("game/note.txt", "hello");
  folder.write("game/p.ldtk", ldtk_project(R"("levels": [
    {"identifier": "In_e", "worldX": 50, "layerInstances": null,
     "externalRelPath": "p/In_e.ldtkl"}])"));
  const std::string level = level_with_entity(
      "e", field("note", "FilePath", R"("note.txt")") + ',' + field("gold", "Int", "null"));
  folder.write("game/p/In_e.ldtkl", level);
  EXPECT_THAT(folder.bake(".").object("e"),
              has(R"({"position": [67, 0, 24], "fields": {"gold": 0, "note": "game/note.txt"}})"));
  folder.write("game/p/In_e.ldtkl", replaced(level, "null", "300"));
  EXPECT_THAT(folder.refusal("."),
              ElementsAre(AllOf(HasSubstr("game/p/In_e.ldtkl:4:"), HasSubstr("Chest.gold is 300"),
                                HasSubstr("(in entity 'e', named 'Chest')"))));
}

}  // namespace
}  // namespace worldbake::test
