#include <fmt/format.h>

#include "tests/baker/editors/support/editor_folder.hpp"

namespace worldbake::test {
namespace {

TEST(TiledObjects, EachShapeIsKept) {
  const std::pair<const char*, const char*> cases[] = {
      {"", R"({"kind": "rectangle", "offset": [0, 0], "size": [5, 6], "points": [], "gid": 0})"},
      {"<ellipse/>", R"({"kind": "ellipse", "size": [5, 6]})"},
      {"<capsule/>", R"({"kind": "capsule"})"},
      {"<point/>", R"({"kind": "point"})"},
      {R"(<polygon points=" 0,0  1.5,-2 3,1e1"/>)",
       R"({"kind": "polygon", "points": [[0, 0], [1.5, -2], [3, 10]]})"},
      {R"(<polyline points="0,0 1,1"/>)", R"({"kind": "polyline"})"},
      {"<text> a &lt; <![CDATA[<b>]]></text>", R"({"kind": "text", "text": " a < <b>"})"}};
  for (const auto& [part, shape] : cases) {
    const EditorFolder folder;
    folder.write("m.tmx", tmx_with_objects(fmt::format(
                              R"(<object id="1" width="5" height="6">{}</object>)", part)));
    EXPECT_THAT(folder.bake("m.tmx").object("m.1")["components"]["wb.Shape"], has(shape)) << part;
  }
}

TEST(TiledObjects, ATileObjectsOffsetFollowsItsAlignment) {
  const std::array<const char*, 3> cases[] = {
      {"orthogonal", "unspecified", "[0, -20]"}, {"isometric", "", "[-5, -20]"},
      {"isometric", "topleft", "[0, 0]"},        {"orthogonal", "center", "[-5, -10]"},
      {"orthogonal", "right", "[-10, -10]"},     {"orthogonal", "top", "[-5, 0]"}};
  for (const auto& [orientation, alignment, offset] : cases) {
    const EditorFolder folder;
    folder.write("m.tmx", tmx(fmt::format(R"(
      <tileset firstgid="1" tilewidth="10" tileheight="20" objectalignment="{}"/>
      <objectgroup><object id="1" gid="1073741825"/></objectgroup>)",
                                          alignment),
                              fmt::format(R"(orientation="{}")", orientation)));
    EXPECT_THAT(folder.bake("m.tmx").object("m.1")["components"]["wb.Shape"],
                has(fmt::format(R"({{"kind": "tile", "gid": 1073741825, "size": [10, 20],
                                     "offset": {}}})",
                                offset)))
        << orientation << ' ' << alignment;
  }
}

TEST(TiledObjects, RotationTurnsXTowardTheEditorsYForEitherUp) {
  const EditorFolder folder;
  folder.write("m.tmx", tmx_with_objects(R"(<object id="1" x="3" y="4" rotation="90"/>)"));
  EXPECT_THAT(folder.bake("m.tmx").object("m.1"),
              has(R"({"position": [3, 4, 0], "rotation": [0, 0, 0.70711, 0.70711]})"));
  folder.write("world.yaml", R"({world: w, include: [m.tmx], level: m,
    types: {Mark: {}}, objects: [{id: ahead, type: Mark, parent: m.1, position: [10, 0, 0]}]})");
  const Baked baked = folder.bake(".");
  EXPECT_THAT(baked.object("m.1"), has(R"({"position": [3, 0, 4]})"));
  EXPECT_THAT(baked.object("ahead"), has(R"({"position": [3, 0, 14]})"));
}

TEST(TiledObjects, OneWithNoNumberOrARepeatedOneHasNoId) {
  const EditorFolder folder;
  folder.write("m.tmx",
               tmx_with_objects(R"(<object id="7" x="1"/><object x="2"/><object id="7" x="3"/>)"));
  const Baked baked = folder.bake("m.tmx");
  EXPECT_THAT(baked.all("EditorObject", {}),
              has(R"([{"id": "m.7", "position": [1, 0, 0]}, {"id": null}, {"id": null}])"));
  EXPECT_THAT(baked.messages, ElementsAre(HasSubstr("warning: the number 7 is used twice")));
}

TEST(TiledObjects, ClassTileTemplateAndObjectMergeInThatOrder) {
  const EditorFolder folder;
  folder.write("game.tiled-project", R"({"propertyTypes": [{"name": "Chest", "type": "class",
    "members": [{"name": "a", "type": "string", "value": "class"},
                {"name": "b", "type": "string", "value": "class"}]}]})");
  folder.write("sets/things.tsj", R"({"type": "tileset", "tilewidth": 4, "tileheight": 4,
    "tilecount": 2, "tiles": [{"id": 1, "type": "Chest", "properties": [
      {"name": "b", "value": "tile"}, {"name": "c", "value": "tile"}]}]})");
  folder.write("sets/chest.tj", R"({"type": "template",
    "tileset": {"firstgid": 1, "source": "things.tsj"},
    "object": {"name": "chest", "gid": 2147483650, "width": 8, "height": 9, "rotation": 180,
      "visible": false, "properties": [{"name": "c", "value": "template"},
      {"name": "d", "value": "template"},
      {"name": "loot", "type": "file", "value": "loot.txt"}]}})");
  folder.write("sets/loot.txt", "gold");
  folder.write(".git/HEAD", "");  // The checkout makes `sets` part of the map's project.
  folder.write("maps/deep/m.tmx", tmx(R"(<tileset firstgid="1" name="own" tilecount="10"/>
    <objectgroup>
     <object id="1" template="../../sets/chest.tj">
      <properties><property name="d" value="object"/></properties></object>
     <object id="2" template="..\..\sets\chest.tj" name="mimic" class="Mimic" width="2" height="3"
             rotation="0" visible="1"/>
    </objectgroup>)"));
  const Baked baked = folder.bake("maps/deep/m.tmx");
  EXPECT_THAT(baked.object("m.1"), has(R"({"type": "Chest", "rotation": [0, 0, 1, 0],
    "fields": {"a": "class", "b": "tile", "c": "template", "d": "object",
               "loot": "../../sets/loot.txt"},
    "components": {"wb.Shape": {"gid": 2147483660, "size": [8, 9]},
                   "wb.Source": {"name": "chest", "visible": false}}})"));
  EXPECT_THAT(baked.object("m.2"), has(R"({"type": "Mimic", "rotation": [0, 0, 0, 1],
    "components": {"wb.Shape": {"size": [2, 3]},
                   "wb.Source": {"name": "mimic", "visible": true}}})"));
  EXPECT_FALSE(baked.object("m.2")["fields"].contains("a"));
  EXPECT_THAT(baked.all("wb.Tileset", {"first_gid"}),
              has(R"([{"fields": {"name": "own"}}, {"fields": {"first_gid": 11}}])"));
}

TEST(TiledObjects, ATemplateSharesATilesetThatTheMapHas) {
  const EditorFolder folder;
  folder.write("set.tsx", R"(<tileset tilewidth="4" tileheight="4" tilecount="9"/>)");
  folder.write(
      "t/a.tx",
      R"(<template><tileset firstgid="1" source="../set.tsx"/><object gid="3"/></template>)");
  folder.write("m.tmx", tmx(R"(<tileset firstgid="100" source="set.tsx"/>
    <objectgroup><object id="1" template="t/a.tx"/></objectgroup>)"));
  const Baked baked = folder.bake("m.tmx");
  EXPECT_THAT(baked.object("m.1"), has(R"({"components": {"wb.Shape": {"gid": 102}}})"));
  EXPECT_EQ(baked.all("wb.Tileset", {}).size(), 1);
}

constexpr std::string_view project = R"({"propertyTypes": [
  {"name": "Side", "type": "enum", "storageType": "int", "values": ["left", "right"]},
  {"name": "Mood", "type": "enum", "storageType": "string", "values": ["7", "0"]},
  {"name": "Hits", "type": "enum", "storageType": "int", "valuesAsFlags": true,
   "values": ["fire", "ice", "acid"]},
  {"name": "Keys", "type": "enum", "storageType": "string", "valuesAsFlags": true,
   "values": ["red", "blue"]},
  {"name": "Body", "type": "class", "members": [
    {"name": "mass", "type": "float", "value": 1},
    {"name": "side", "type": "int", "propertyType": "Side", "value": 0},
    {"name": "tint", "type": "color", "value": ""}]},
  {"name": "Cart", "type": "class", "members": [
    {"name": "body", "type": "class", "propertyType": "Body", "value": {"mass": 2.5}}]}]})";

TEST(TiledObjects, EnumsAreNamesAndFlagsAreLists) {
  const EditorFolder folder;
  folder.write("p.tiled-project", project);
  folder.write("m.tmx", tmx_with_objects(R"(<object id="1"><properties>
    <property name="side" type="int" propertytype="Side" value="1"/>
    <property name="mood" propertytype="Mood" value="0"/>
    <property name="hits" type="int" propertytype="Hits" value="5"/>
    <property name="keys" propertytype="Keys" value="red,blue"/>
    <property name="none" propertytype="Keys" value=""/>
    <property name="lost" type="int" propertytype="Gone" value="2"/></properties></object>)"));
  EXPECT_THAT(folder.bake("m.tmx").object("m.1")["fields"], has(R"({"side": "right", "mood": "0",
    "hits": ["fire", "acid"], "keys": ["red", "blue"], "none": [], "lost": 2})"));
}

TEST(TiledObjects, AClassValueTakesItsTypesFromTheProjectInXmlAndJson) {
  const EditorFolder folder;
  folder.write("p.tiled-project", project);
  folder.write("m.tmx", tmx_with_objects(R"(<object id="1" type="Cart"><properties>
    <property name="body" type="class" propertytype="Body"><properties>
     <property name="side" type="int" propertytype="Side" value="1"/>
     <property name="tint" type="color" value="#ff102030"/></properties></property>
    <property name="spare" type="class" propertytype="Body"/>
    <property name="stops" type="list"><item type="int" value="1"/>
     <item type="float" value="2.5"/></property>
    </properties></object>)"));
  folder.write("m.tmj", R"({"tilewidth": 1, "tileheight": 1, "layers": [{"objects": [
    {"id": 1, "type": "Cart", "properties": [
      {"name": "body", "type": "class", "propertytype": "Body",
       "value": {"side": 1, "tint": "#ff102030"}},
      {"name": "spare", "type": "class", "propertytype": "Body", "value": {}},
      {"name": "stops", "type": "list", "value": [{"type": "int", "value": 1},
                                                  {"type": "float", "value": 2.5}]}]}]}]})");
  for (const char* map : {"m.tmx", "m.tmj"}) {
    EXPECT_EQ(folder.bake(map).object("m.1")["fields"], Json::parse(R"({
      "body.mass": 1, "body.side": "right", "body.tint": "#102030ff",
      "spare.mass": 1, "spare.side": "left", "spare.tint": null, "stops": [1, 2.5]})"))
        << map;
  }
}

TEST(TiledObjects, TheNearestProjectCounts) {
  const EditorFolder folder;
  const std::string text = R"({"propertyTypes": [{"name": "Town", "type": "class",
    "members": [{"name": "from", "type": "string", "value": "far"}]}]})";
  folder.write("a.tiled-project", text);
  folder.write("maps/z.tiled-project", replaced(text, "far", "near"));
  folder.write("maps/._z.tiled-project", "not JSON");
  folder.write("maps/town/m.tmx", tmx("", R"(class="Town")"));
  EXPECT_THAT(folder.bake("maps/town/m.tmx").object("m"),
              has(R"({"type": "Town", "fields": {"from": "near"}})"));
}

}  // namespace
}  // namespace worldbake::test
