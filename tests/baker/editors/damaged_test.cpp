// Each damaged file, and each that is past a limit, gets one error that names the cause.
#include <fmt/format.h>

#include "baker/base/text/base64.hpp"
#include "tests/baker/editors/support/editor_folder.hpp"
#include "tests/baker/editors/support/encodings.hpp"

namespace worldbake::test {
namespace {

struct Case {
  std::string file;
  std::string text;
  std::string error;
};

void expect_errors(const std::vector<Case>& cases, const EditorFolder& folder = EditorFolder()) {
  for (const auto& [file, text, error] : cases) {
    folder.write(file, text);
    EXPECT_THAT(folder.refusal(file), ElementsAre(AllOf(HasSubstr(": error: "), HasSubstr(error))))
        << text.substr(0, 500);
  }
}

std::string repeated(std::string_view pattern, int count) {
  std::string text;
  for (int number = 0; number < count; ++number) {
    text += fmt::format(fmt::runtime(pattern), number, number + 1, number * 32);
  }
  return text;
}

Case layer(std::string_view data, std::string error,
           std::string_view size = R"(width="2" height="1")") {
  return {"m.tmx", tmx(fmt::format(R"(<layer name="L" {}>{}</layer>)", size, data)),
          std::move(error)};
}

std::string packed(const std::string& bytes, std::string_view method) {
  return fmt::format(R"(<data encoding="base64" compression="{}">{}</data>)", method,
                     baker::encode_base64(bytes));
}

TEST(DamagedEditorFiles, BadSyntaxIsExplained) {
  const std::string map = tmx("<group/>");
  expect_errors({
      {"m.tmx", "", "m.tmx:1:1: error: this is not valid XML: it is empty"},
      {"m.tmx", map.substr(0, map.size() - 8), "it ends early"},
      {"m.tmx", tmx("<<<<<<< HEAD\n<group/>"),
       "m.tmx:2:2: error: this is not valid XML: it holds the markers"},
      {"m.tmx", tmx("<group></layer>"), "m.tmx:2:"},
      {"m.tmx", map + map, "a second root element"},
      {"m.tmx", tmx("<group name=\"caf\xE9\"/>"), "not valid UTF-8"},
      {"m.tmx", tmx(R"(<group name="&#xD800;"/>)"), "names no character"},
      {"m.tmx", "<tileset/>", "should be a Tiled map, but is a 'tileset'"},
      {"m.tmx", "<map/>", "'tilewidth' is missing"},
      {"m.tmx", tmx_with_objects(R"(<object id="3" x="1,5"/>)"),
       "x has to be a number, but is '1,5' (in object 'm.3')"},
      {"m.tmx", tmx_with_objects(R"(<object x="1e13"/>)"), "past the limit of 1e+12"},
      {"m.tmx", tmx_with_objects(R"(<object><polygon points="1,2 3"/></object>)"),
       "'y' is missing"},
      {"m.tmx", tmx(R"(<group tintcolor="pink"/>)"), "tintcolor has to be a colour"},
      {"m.tmj", "[]", "has to be an object"},
      {"m.tmj", "{\n\"layers\": [1,]}", "m.tmj:2:14: error: this is not valid JSON: no comma"},
      {"m.tmj", R"({"x": -Infinity})", "'-Infinity' is not a JSON value"},
      {"m.tmj", "{// why\n}", "JSON has no comments"},
      {"m.tmj", R"({"a": "\udc00"})", "lone surrogate"},
      {"m.tmj", R"({"tilewidth": 1, "tileheight": 1, "layers": 3})", "layers has to be a list"},
      {"m.json", R"({"tiledversion": "1.10", "layers": [)", "not valid JSON: it ends early"},
      {"s.glb", "version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"},
  });
}

TEST(DamagedEditorFiles, TileDataHasToFitItsLayer) {
  const std::string two_cells(8, '\1');
  std::vector<Case> cases{
      layer(R"(<data encoding="csv">1</data>)",
            "it has 1 cell where its width and height call for 2 (in layer 'L')"),
      layer(R"(<data encoding="csv">1,2,3</data>)", "3 cells"),
      layer("<data encoding=\"csv\">1,\n 2x</data>",
            "m.tmx:3:2: error: this tile data is damaged: '2x'"),
      layer(R"(<data encoding="csv">1,4294967296</data>)", "is not a tile's number"),
      layer(R"(<data encoding="csv">1,,2</data>)", "is not a tile's number"),
      layer(R"(<data><tile gid="-1"/><tile/></data>)", "a tile has to be a whole number"),
      layer(R"(<data encoding="hex">00</data>)", "csv or base64"),
      layer(R"(<data encoding="base64">AA*A</data>)", "not valid base64"),
      layer(packed("1234567", ""), "in the middle of a cell"),
      layer(packed(two_cells, "lzma"), "zlib, gzip or zstd")};
  for (const char* method : {"zlib", "gzip", "zstd"}) {
    const std::string good = compressed(two_cells, method);
    cases.push_back(layer(packed(good.substr(0, good.size() - 2), method), "it is not valid"));
    cases.push_back(
        layer(packed(compressed(std::string(1 << 22, '\0'), method), method), "at least 3 cells"));
    cases.push_back(layer(packed(good, method), "it has 2 cells", R"(width="8192" height="8192")"));
  }
  expect_errors(cases);
}

TEST(DamagedEditorFiles, WhatAFileCannotDoWithoutHasToBeThere) {
  const std::string gltf =
      R"({"asset": {"version": "2.0"}, "buffers": [{"byteLength": 9, "uri": "U"}]})";
  const EditorFolder folder;
  folder.write("short.bin", "123");
  folder.write("set.tsx", "<tileset/>");
  expect_errors(
      {{"m.tmx", tmx(R"(<tileset firstgid="1" source="Set.tsx"/>)"),
        "m.tmx:2:31: error: no tileset 'Set.tsx'"},
       {"m.tmx", tmx(R"(<tileset firstgid="1" source="m.tmx"/>)"), "should be a Tiled tileset"},
       {"m.tmx", tmx_with_objects(R"(<object id="2" template="a.tx"/>)"),
        "no template 'a.tx' (in object 'm.2')"},
       {"w.world", R"({"maps": []})", "this world has no map"},
       {"w.world", R"({"patterns": [{"regexp": "(a"}]})", "not a valid regular expression"},
       {"w.world", R"({"patterns": [{"regexp": "a"}]})", "needs 2 groups"},
       {"p.ldtk", R"({"jsonVersion": "1.0.0", "levels": [{"externalRelPath": "a.ldtkl"}]})",
        "no level file 'a.ldtkl'"},
       {"s.gltf", replaced(gltf, "U", "gone.bin"), "no buffer 'gone.bin'"},
       {"s.gltf", replaced(gltf, "U", "short.bin"), "should have 9 bytes, but has 3"},
       {"s.gltf", replaced(gltf, "U", "data:;base64,!"), "not valid base64"}},
      folder);
  EXPECT_THAT(folder.refusal("absent.tmx"), ElementsAre(HasSubstr("cannot read 'absent.tmx'")));
  folder.write("m.tmx", tmx_with_objects(R"(<object template="a.tx"/><object template="b.tx"/>)"));
  EXPECT_THAT(folder.refusal("m.tmx"), ElementsAre(HasSubstr("'a.tx'"), HasSubstr("'b.tx'")));
}

TEST(DamagedEditorFiles, LdtkAndGltfHaveToBeOfAKnownVersionAndHoldTogether) {
  const auto ldtk = [](const std::string& layer) {
    return R"({"jsonVersion": "1.1.3", "levels": [{"identifier": "A", "layerInstances": [{)" +
           layer + "}]}]}";
  };
  const auto gltf = [](const std::string& content) {
    return R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], )" + content + "}";
  };
  expect_errors({
      {"p.ldtk", "{}", "not an LDtk project"},
      {"p.ldtk", R"({"jsonVersion": "0.9.3"})", "open it in 1.0 or later"},
      {"p.ldtk", ldtk(R"("__gridSize": 0)"), "__gridSize has to be"},
      {"p.ldtk", ldtk(R"("__gridSize": 8, "__cWid": 2, "__cHei": 2, "intGridCsv": [1])"),
       "IntGrid is damaged"},
      {"p.ldtk", ldtk(R"("__gridSize": 8, "gridTiles": [{"px": [1e300, 0], "t": 1}])"),
       "px has to be within"},
      {"p.ldtk", ldtk(R"("__gridSize": 8, "__tilesetDefUid": 5)"), "one that the project defines"},
      {"s.gltf", "{}", "not a glTF file"},
      {"s.gltf", R"({"asset": {"version": "1.0"}})", "export it as glTF 2.0"},
      {"s.gltf", gltf(R"("nodes": [])"), "item 0 of 'nodes', which has 0 items"},
      {"s.gltf", gltf(R"("nodes": [{"children": [0]}])"), "node 0 is in the scene twice"},
      {"s.gltf", gltf(R"("nodes": [{"name": "n", "mesh": 2}])"),
       "'meshes', which has 0 items (in node 'n')"},
      {"s.gltf", gltf(R"("nodes": [{"scale": [1, 1]}])"), "a list of 3 numbers"},
      {"s.gltf", gltf(R"("extensionsRequired": ["KHR_texture_basisu"])"), "export it without that"},
  });
}

TEST(DamagedEditorFiles, LimitsAreNamed) {
  const auto with_properties = [](const std::string& properties) {
    return tmx("<properties>" + properties + "</properties>");
  };
  const EditorFolder folder;
  folder.write(std::string(40, 'a') + "!.tmx", "");
  folder.write("big.tx", R"(<template><object><polygon points=")" + repeated("{0},0 ", 5000) +
                             R"("/></object></template>)");
  folder.write(
      "p.tiled-project",
      R"({"propertyTypes": [)" +
          repeated(R"({{"name": "C{0}", "type": "class", "members": [
                   {{"name": "a", "type": "class", "propertyType": "C{1}"}},
                   {{"name": "b", "type": "class", "propertyType": "C{1}"}}]}},)",
                   30) +
          R"({"name": "C30", "type": "class"}, {"name": "Loop", "type": "class", "members": [
                       {"name": "again", "type": "class", "propertyType": "Loop"}]}]})");
  expect_errors(
      {layer(R"(<data encoding="csv">1</data>)", "limit of 67,108,864 cells",
             R"(width="4294967295" height="4294967295")"),
       layer("<data encoding=\"csv\">" +
                 repeated(R"(<chunk x="{2}" width="1" height="1">1</chunk>)", 65'537) + "</data>",
             "limit of 65,536 blocks"),
       {"m.tmx", tmx(repeated("<group>", 50'000) + repeated("</group>", 50'000)),
        "nested past the limit of 64"},
       {"m.tmj", std::string(1'000'000, '['), "nested past the limit of 64"},
       {"m.tmx", tmx("", R"(class="Loop")"), "does one hold itself?"},
       {"m.tmx", tmx("", R"(class="C0")"), "limit of 65,536 values"},
       {"m.tmx", tmx_with_objects(repeated(R"(<object template="big.tx"/>)", 900)),
        "limit of 4,194,304 values"},
       {"m.tmx", with_properties(repeated(R"(<property name="p{0}"/>)", 4097)),
        "limit of 4,096 named values"},
       {"m.tmx", with_properties("<property name=\"" + std::string(1025, 'n') + "\"/>"),
        "limit of 1,024 bytes"},
       {"m.tmx",
        tmx_with_objects(
            repeated(R"(<object><properties><property name="p{0}"/></properties></object>)", 4097)),
        "4,097 fields"},
       {"w.world", R"({"patterns": [{"regexp": "^((a+)+)$"}]})", "cannot be tried on"}},
      folder);
}

}  // namespace
}  // namespace worldbake::test
