#include <fmt/ranges.h>

#include "baker/base/text/base64.hpp"
#include "tests/baker/editors/support/editor_folder.hpp"
#include "tests/baker/editors/support/encodings.hpp"

namespace worldbake::test {
namespace {

constexpr std::string_view plain_tileset =
    R"(<tileset firstgid="1" name="set" tilewidth="16" tileheight="8" tilecount="9" columns="3"/>)";

std::string layer_of(std::string_view data) {
  return tmx(fmt::format(R"({}<layer name="ground" width="4" height="3">{}</layer>)", plain_tileset,
                         data));
}

TEST(TiledLayers, ALoneMapIsAWorldAndALevel) {
  const EditorFolder folder;
  folder.write("old:town.v2.TMX", tmx("", R"(backgroundcolor="#80112233" renderorder="left-up")"));
  const Baked baked = folder.bake("old:town.v2.TMX");
  EXPECT_THAT(baked.dump, has(R"({"world": "old:town.v2", "objects": [{
    "id": "old_town.v2", "level": "old_town.v2", "chunk": "map", "type": "EditorMap",
    "components": {"wb.Map": {"orientation": "orthogonal", "render_order": "left-up",
      "stagger_axis": "", "size": [64, 24], "tile_size": [16, 8], "background": "#11223380"}}}],
    "chunks": [{"name": "map", "streamed": false}]})"));
  EXPECT_THAT(baked.messages, IsEmpty());
}

TEST(TiledLayers, EveryEncodingGivesTheSamePatch) {
  const std::vector<std::uint32_t> cells{0, 0, 0, 0, 0, 1, 0, 0xF000'0002, 0, 0, 3, 0};
  std::vector<std::string> encodings{
      fmt::format("<data encoding=\"csv\">\n{},\n</data>", fmt::join(cells, " ,\n")),
      fmt::format(R"(<data><tile/><tile gid="{}"/></data>)",
                  fmt::join(std::span(cells).subspan(1), R"("/><tile gid=")"))};
  for (const char* method : {"", "zlib", "gzip", "zstd"}) {
    encodings.push_back(fmt::format("<data encoding=\"base64\" compression=\"{}\">\n {}\n</data>",
                                    method,
                                    baker::encode_base64(compressed(bytes_of(cells), method))));
  }
  for (const std::string& data : encodings) {
    const EditorFolder folder;
    folder.write("m.tmx", layer_of(data));
    EXPECT_THAT(folder.bake("m.tmx").all("wb.TilePatch", {}), has(R"([{
      "chunk": "main", "position": [16, 8, 0], "fields": {"map": "m:m", "layer": 0, "column": 1,
      "row": 1, "width": 3, "height": 2, "cell": [16, 8], "stack": 0, "opacity": 1,
      "int_grid": false, "tiles": [1, 0, 4026531842, 0, 3, 0]}}])"))
        << data;
  }
}

TEST(TiledLayers, PatchesAreCutAtMultiplesOf32AndJoinChunks) {
  const EditorFolder folder;
  folder.write("m.tmx", layer_of(R"(<data encoding="csv">
    <chunk x="-1" y="-33" width="2" height="2">1,2,3,0</chunk>
    <chunk x="30" y="0" width="1" height="1">4</chunk>
    <chunk x="31" y="1" width="2" height="1">5,6</chunk></data>)"));
  EXPECT_THAT(folder.bake("m.tmx").all("wb.TilePatch", {"row", "column"}), has(R"([
    {"position": [-16, -264, 0], "fields": {"column": -1, "row": -33, "tiles": [1]}},
    {"fields": {"column": 0, "row": -33, "tiles": [2]}},
    {"fields": {"column": -1, "row": -32, "tiles": [3]}},
    {"fields": {"column": 30, "row": 0, "width": 2, "tiles": [4, 0, 0, 5]}},
    {"fields": {"column": 32, "row": 1, "tiles": [6]}}])"));
}

TEST(TiledLayers, ALayerCombinesWithItsGroups) {
  const EditorFolder folder;
  folder.write("sky.png", patterned_png(2, 2));
  folder.write("m.tmx", tmx(R"(
    <group name="far" class="Backdrop" offsetx="10" opacity="0.5" visible="0" tintcolor="#808080"
           parallaxx="0.5">
     <properties><property name="fog" type="color" value="#ff010203"/></properties>
     <imagelayer name="sky" offsetx="1" offsety="2" opacity="0.5" tintcolor="#80ff0000"
                 parallaxx="0.5" parallaxy="2" repeatx="1"><image source="sky.png"/></imagelayer>
     <objectgroup name="birds" offsety="5"><object id="1" x="1" y="1"/></objectgroup>
    </group>
    <imagelayer name="old" x="7" y="9"/>
    <layer name="untouched" width="99999" height="99999"><data encoding="csv"/></layer>)"));
  const Baked baked = folder.bake("m.tmx");
  EXPECT_THAT(baked.all("wb.Layer", {"order"}), has(R"([
    {"chunk": "map", "position": [10, 0, 0], "fields": {"name": "far", "class": "Backdrop",
      "order": 0, "properties": {"fog": "#ff010203"}}},
    {"position": [11, 2, 0], "fields": {"name": "sky", "visible": false, "opacity": 0.25,
      "tint": "#80000080", "parallax": [0.25, 2], "image": "sky.png", "repeat_x": true,
      "repeat_y": false}},
    {"position": [10, 5, 0], "fields": {"name": "birds", "image": null}},
    {"position": [7, 9, 0], "fields": {"visible": true, "tint": "#ffffffff", "parallax": [1, 1]}},
    {"fields": {"name": "untouched", "order": 4}}])"));
  EXPECT_THAT(baked.object("m.1"), has(R"({"position": [11, 6, 0],
    "components": {"wb.Source": {"map": "m:m", "layer": 2, "visible": true}}})"));
}

TEST(TiledLayers, TheCellFollowsTheOrientation) {
  const std::pair<const char*, const char*> cases[] = {
      {R"(orientation="isometric")", "[8, 8]"},
      {R"(orientation="oblique" skewx="4")", "[16, 8]"},
      {R"(orientation="staggered" staggeraxis="y" hexsidelength="6")", "[16, 4]"},
      {R"(orientation="hexagonal" staggeraxis="x" hexsidelength="6")", "[11, 8]"}};
  for (const auto& [attributes, cell] : cases) {
    const EditorFolder folder;
    folder.write(
        "m.tmx",
        tmx(R"(<layer width="1" height="1"><data encoding="csv">1</data></layer>)", attributes));
    EXPECT_THAT(folder.bake("m.tmx").all("wb.TilePatch", {})[0]["fields"]["cell"], has(cell))
        << attributes;
  }
}

TEST(TiledLayers, OnlyTilesThatAreUsedAndSaySomethingAreBaked) {
  const EditorFolder folder;
  folder.write("art/set.png", patterned_png(55, 21));
  folder.write("art/box.tx", R"(<template><object width="3" height="4"/></template>)");
  folder.write("art/set.tsx",
               R"(<tileset name="set" tilewidth="16" tileheight="8" margin="1" spacing="2">
    <tileoffset x="1" y="-1"/><image source="set.png" trans="ff00ff"/>
    <tile id="0"><animation><frame tileid="1" duration="50"/>
     <frame tileid="4" duration="70"/></animation></tile>
    <tile id="1" probability="0.5"/>
    <tile id="2" type="Unused"/>
    <tile id="4" class="Wall">
     <properties><property name="hard" type="bool" value="true"/></properties>
     <objectgroup><object template="box.tx" x="1" y="2"/>
      <object x="5" y="6"><polyline points="0,0 1,2"/></object></objectgroup></tile>
    </tileset>)");
  folder.write("m.tmx", tmx(R"(<tileset firstgid="5" source="art/set.tsx"/>
    <layer width="2" height="1"><data encoding="csv">2147483653,8</data></layer>)"));
  const Baked baked = folder.bake("m.tmx");
  EXPECT_THAT(baked.all("wb.Tileset", {}), has(R"([{"chunk": "map", "fields": {"name": "set",
    "first_gid": 5, "count": 6, "columns": 3, "margin": 1, "spacing": 2, "tile_size": [16, 8],
    "offset": [1, -1], "image": "art/set.png", "transparent": "#ff00ffff"}}])"));
  EXPECT_THAT(baked.all("wb.Tile", {"gid"}), has(R"([
    {"fields": {"gid": 5, "frames": [6, 9], "frame_ms": [50, 70], "image": null}},
    {"fields": {"gid": 9, "class": "Wall", "properties": {"hard": "true"}, "rect": [19, 11, 16, 8],
      "shapes": [{"kind": "rectangle", "offset": [1, 2], "size": [3, 4]},
                 {"kind": "polyline", "offset": [5, 6], "points": [[0, 0], [1, 2]]}]}}])"));
}

TEST(TiledLayers, JsonFromBeforeVersion1IsRead) {
  const EditorFolder folder;
  folder.write("m.json", R"({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
    "properties": {"level": 3, "title": "Bog"}, "propertytypes": {"level": "float"},
    "layers": [{"type": "tilelayer", "width": 1, "height": 1, "data": [2]}],
    "tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "imagewidth": 16,
      "imageheight": 16, "tiles": {"1": {"type": "Mud"}},
      "tileproperties": {"1": {"drag": "2"}}}]})");
  const Baked baked = folder.bake("m.json");
  EXPECT_THAT(baked.object("m"), has(R"({"fields": {"level": 3, "title": "Bog"}})"));
  EXPECT_THAT(baked.all("wb.Tile", {}), has(R"([{"fields": {"gid": 2, "class": "Mud",
    "properties": {"drag": "2"}, "rect": [8, 0, 8, 8]}}])"));
}

TEST(TiledLayers, AnImageThatCannotBeUsedIsNullWithAWarning) {
  const EditorFolder folder;
  folder.write("sky.png", patterned_png(9, 9));
  folder.write("cut.png", patterned_png(9, 9).substr(0, 100));
  folder.write("m.tmx", tmx(R"(<imagelayer name="a"><image source="Sky.png"/></imagelayer>
<imagelayer name="b"><image source="cut.png"/></imagelayer>)"));
  const Baked baked = folder.bake("m.tmx");
  EXPECT_THAT(baked.all("wb.Layer", {}),
              has(R"([{"fields": {"image": null}}, {"fields": {"image": null}}])"));
  EXPECT_THAT(
      baked.messages,
      ElementsAre(HasSubstr("m.tmx:2:37: warning: this image is left out: no file 'Sky.png'"),
                  HasSubstr("m.tmx:3:37: warning: this image is left out: cannot decode")));
}

TEST(TiledLayers, AnEmbeddedImageIsATextureAndTiledsOwnTilesAreNoMistake) {
  const EditorFolder folder;
  folder.write("m.tmx",
               tmx(R"(<tileset firstgid="1" source=":/automap-tiles.tsx"/>
    <tileset firstgid="6" tilewidth="2" tileheight="2"><image format="png"><data encoding="base64">)" +
                   baker::encode_base64(patterned_png(6, 2)) + "</data></image></tileset>"));
  const Baked baked = folder.bake("m.tmx");
  EXPECT_THAT(baked.messages, IsEmpty());
  EXPECT_THAT(baked.all("wb.Tileset", {"first_gid"})[1], has(R"({"fields": {"columns": 3}})"));
  EXPECT_THAT(baked.dump["resources"], has(R"([{"kind": "texture", "width": 6}])"));
}

}  // namespace
}  // namespace worldbake::test
